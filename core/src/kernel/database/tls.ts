// How a connection to a database server is encrypted, in the words and meanings of libpq, PostgreSQL's own client.
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import { messageOf, OperatorError } from '../errors';
import { driverCode } from './failures';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;

export interface Tls {
  mode: (typeof MODES)[number];
  /** The authorities to trust in place of the public ones. This and the client's own pair are in PEM. */
  ca?: string;
  cert?: string;
  key?: string;
}

export const TLS_PARAMETERS = ['sslmode', 'sslrootcert', 'sslcert', 'sslkey'] as const;
export type TlsParameters = Partial<Record<(typeof TLS_PARAMETERS)[number], string>>;

/** For `tls.connect`, or false for a connection in clear. */
export type SocketTls =
  false | (Pick<Tls, 'ca' | 'cert' | 'key'> & Pick<ConnectionOptions, 'rejectUnauthorized' | 'checkServerIdentity'>);

/** Node.js takes any text as an authority, and then only says that the server is not trusted. */
export function isCertificate(pem: string): boolean {
  try {
    return Boolean(new X509Certificate(pem));
  } catch {
    return false;
  }
}

function fileOf(parameters: TlsParameters, name: keyof TlsParameters): string | undefined {
  const file = parameters[name];
  try {
    return file ? readFileSync(file, 'utf8') : undefined;
  } catch (error) {
    throw new OperatorError(`cannot read the file that ${name} names (${messageOf(error)})`);
  }
}

/** `caText` is used where the parameters name no file. */
export function tlsFrom(parameters: TlsParameters, caText?: string): Tls {
  const trustsPublic = parameters.sslrootcert === 'system';
  const ca = trustsPublic ? undefined : (fileOf(parameters, 'sslrootcert') ?? caText);
  if (ca !== undefined && !isCertificate(ca)) throw new OperatorError('the CA certificate is not in PEM format');

  // Whoever names an authority means it to be checked, so here the default is stricter than libpq's.
  const named = parameters.sslmode || (ca || trustsPublic ? 'verify-full' : 'prefer');
  const mode = MODES.find((one) => one === named);
  if (!mode) throw new OperatorError(`sslmode must be one of ${MODES.join(', ')}`);
  if (trustsPublic && mode !== 'verify-full') throw new OperatorError('sslrootcert=system needs sslmode=verify-full');
  return { mode, ca, cert: fileOf(parameters, 'sslcert'), key: fileOf(parameters, 'sslkey') };
}

function attemptsOf({ mode, ...files }: Tls): SocketTls[] {
  const unchecked = { ...files, rejectUnauthorized: false };
  const checked = { ...files, rejectUnauthorized: true };
  const anyHost = { ...checked, checkServerIdentity: () => undefined };
  return {
    disable: [false as const],
    allow: [false as const, unchecked],
    prefer: [unchecked, false as const],
    require: [files.ca ? anyHost : unchecked],
    // Anyone can get a public authority's certificate for some host, so with those the host is always checked.
    'verify-ca': [files.ca ? anyHost : checked],
    'verify-full': [checked],
  }[mode];
}

/** By the message of a failure: Node's, PostgreSQL's or MySQL's. */
const ADVICE: [RegExp, string][] = [
  [/does not support (SSL|secure)/, 'The server offers no TLS. Switch it on there, or use the TLS mode "disable".'],
  [
    /no encryption|SSL off|(SSL|TLS)( connection)? (is )?required|connection is insecure|insecure transport/,
    'The server may accept only TLS. Use the TLS mode "verify-full" or "require".',
  ],
  [
    /self.signed certificate|unable to (verify the first|get (local )?issuer) certificate|certificate signature failure/,
    "No trusted authority signed the server's certificate. Give the CA certificate of the database's provider.",
  ],
  [/does not match certificate/, 'Connect to a host that the certificate names, or use the TLS mode "verify-ca".'],
];

function explained(error: unknown): unknown {
  const advice = ADVICE.find(([symptom]) => symptom.test(messageOf(error)))?.[1];
  return advice ? new Error(`${messageOf(error).replace(/[.\s]+$/, '')}. ${advice}`, { cause: error }) : error;
}

/** No rule in pg_hba.conf for this kind of connection, a failed handshake, or a server without TLS. */
const isWrongKind = (error: unknown): boolean =>
  /^(28000$|ERR_SSL_|HANDSHAKE_)/.test(driverCode(error) ?? '') || /does not support SSL/.test(messageOf(error));

/** Connects as the mode says. `prefer` and `allow` try the other kind of connection if the server refuses the first. */
export async function connectWith<Connection>(
  tls: Tls,
  connect: (ssl: SocketTls) => Promise<Connection>,
): Promise<Connection> {
  const [first = false, second] = attemptsOf(tls);
  return connect(first)
    .catch((error: unknown) => {
      if (second === undefined || !isWrongKind(error)) throw error;
      return connect(second).catch((later: unknown) => {
        // A server that refuses both ways has said more about the first, unless that was only that it has no TLS.
        throw isWrongKind(later) && !/does not support/.test(messageOf(error)) ? error : later;
      });
    })
    .catch((error: unknown) => {
      throw explained(error);
    });
}
