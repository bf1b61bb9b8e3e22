import type { PostgresConfig } from './driver';
import { type SocketTls, type Tls, TLS_PARAMETERS, tlsFrom, type TlsParameters } from './tls';

/** What every connection to the site's database is made with. */
export interface PostgresServer {
  connectionString: string;
  ssl: SocketTls;
  connectionTimeoutMillis: number;
}

/** The values of `ssl` and `sslmode` that pg has and libpq lacks. */
const PG_MODES: Record<string, string | undefined> = {
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
  'no-verify': 'require',
};

/**
 * Takes TLS out of the address. Left there, pg would read it in its own meanings, and let it outrank the `ssl` option.
 * Its `uselibpqcompat` is not enough: it has no `allow`, its `prefer` never falls back, and a CA must be a file.
 */
export function splitAddress({ url, ca }: PostgresConfig, env = process.env): { connectionString: string; tls: Tls } {
  const address = new URL(url);
  const query = address.searchParams;
  const given: TlsParameters = Object.fromEntries(
    TLS_PARAMETERS.map((name) => [name, query.get(name) ?? env[`PG${name.toUpperCase()}`]]),
  );
  const mode = query.get('sslmode') ?? query.get('ssl') ?? given.sslmode ?? '';
  const isSocket = /^(\/|%2f)/i.test(query.get('host') || address.hostname || env.PGHOST || '');
  for (const name of [...TLS_PARAMETERS, 'ssl', 'sslnegotiation', 'uselibpqcompat']) query.delete(name);
  return {
    connectionString: address.href,
    tls: isSocket ? { mode: 'disable' } : tlsFrom({ ...given, sslmode: PG_MODES[mode] ?? mode }, ca),
  };
}
