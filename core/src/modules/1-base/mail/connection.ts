import type { SmtpSettings } from '@askloom/sdk/contract';
import { MINUTE, SECOND } from '../../../kernel/clock';

export interface Timeouts {
  /** Until the server has greeted. */
  connectMs: number;
  /** For each later reply. */
  idleMs: number;
}

/** Shorter than the shell's patience, so that a test mail reports the server's silence and not its own. */
export const TEST_TIMEOUTS: Timeouts = { connectMs: 4 * SECOND, idleMs: 20 * SECOND };

/** Servers delay their greeting to put off spammers, and scan a mail before they answer. Giving up then would send it twice. */
export const JOB_TIMEOUTS: Timeouts = { connectMs: 2 * MINUTE, idleMs: 5 * MINUTE };

/** Its servers say nothing before a TLS handshake (RFC 8314). */
const SSL_PORT = 465;

interface Connection {
  host: string;
  port?: number;
  secure: boolean;
  requireTLS: boolean;
  tls: { rejectUnauthorized: boolean };
  connectionTimeout: number;
  greetingTimeout: number;
  socketTimeout: number;
}

const usesOAuth = (smtp: SmtpSettings): boolean => smtp.smtp_authentication && smtp.auth_method !== 'password';

/** Nodemailer's options. Where they demand no encryption, it still uses STARTTLS if the server offers that. */
export function connectionTo(smtp: SmtpSettings, verifiesCertificate: boolean, timeouts: Timeouts): Connection {
  const secure = smtp.encryption === 'SSL' || (smtp.encryption === '' && smtp.smtp_port === SSL_PORT);
  const requireTLS = !secure && (smtp.encryption === 'TLS' || usesOAuth(smtp));
  return {
    host: smtp.smtp_host,
    port: smtp.smtp_port || undefined,
    secure,
    requireTLS,
    // Where plain text would do, so does a relay's self-signed certificate (RFC 7435): an impostor could just offer no STARTTLS.
    tls: { rejectUnauthorized: verifiesCertificate && (secure || requireTLS) },
    connectionTimeout: timeouts.connectMs,
    greetingTimeout: timeouts.connectMs,
    socketTimeout: timeouts.idleMs,
  };
}
