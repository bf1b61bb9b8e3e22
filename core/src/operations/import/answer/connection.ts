// Reads a database server's address as Answer's drivers for MySQL and PostgreSQL do.
import { unescape } from 'node:querystring';
import { type ForeignConfig, TLS_PARAMETERS, tlsFrom } from '../../../kernel/database';
import { messageOf, OperatorError } from '../../../kernel/errors';

/** Under libpq's names. */
type Parameters = Record<string, string | undefined>;

const MYSQL = /^([^:]*)(?::(.*))?@tcp\((.+?)(?::(\d+))?\)\/([^?]+)(?:\?(.*))?$/s;

/** Any other value of `tls`, such as `true`, checks the certificate in full. */
const MYSQL_TLS: Parameters = { false: 'disable', 0: 'disable', preferred: 'prefer', 'skip-verify': 'require' };

function mysqlParameters(connection: string): Parameters {
  const [, user, password, host, port = '3306', dbname, options] = MYSQL.exec(connection) ?? [];
  const tls = new URLSearchParams(options).get('tls')?.toLowerCase();
  return { user, password, host, port, dbname, sslmode: tls && (MYSQL_TLS[tls] ?? 'verify-full') };
}

function postgresParameters(connection: string): Parameters {
  if (/^postgres(ql)?:\/\//.test(connection) && URL.canParse(connection)) {
    const url = new URL(connection);
    const [user, password, host, dbname] = [url.username, url.password, url.hostname, url.pathname.slice(1)].map(
      (part) => unescape(part),
    );
    return { user, password, host, port: url.port, dbname, ...Object.fromEntries(url.searchParams) };
  }
  const pairs = connection.matchAll(/(\w+)=(?:'((?:\\.|[^'])*)'|(\S*))/g);
  return Object.fromEntries(
    Array.from(pairs, ([, key = '', quoted, plain]) => [key, quoted?.replace(/\\(.)/g, '$1') ?? plain]),
  );
}

/** `caFile` outranks the connection's own. `findFile` gives the place here of a file that the connection names. */
export function serverOf(
  driver: string,
  connection: string,
  caFile: string | undefined,
  findFile: (name: string) => string,
): ForeignConfig | undefined {
  if (driver !== 'mysql' && driver !== 'postgres') return undefined;
  const given = (driver === 'mysql' ? mysqlParameters : postgresParameters)(connection);
  const { host, port, user = '', password = '', dbname: database } = given;
  if (!host || !database) return undefined;

  for (const name of TLS_PARAMETERS) {
    const value = given[name];
    if (value && name !== 'sslmode' && value !== 'system') given[name] = findFile(value);
  }
  try {
    const tls = tlsFrom({ ...given, sslrootcert: caFile ?? given.sslrootcert });
    return {
      dialect: driver,
      host: host.replace(/^\[(.*)\]$/, '$1'),
      port: Number(port || 5432),
      user,
      password,
      database,
      tls,
    };
  } catch (error) {
    throw new OperatorError(`Cannot connect to Answer's database: ${messageOf(error)}. See --connection and --ca.`);
  }
}
