import type { SmtpSettings } from '@askloom/sdk/contract';
import { SECOND } from '../../../kernel/clock';

/** Shorter than the shell's patience, so that a test mail reports the server's silence and not its own. */
const CONNECT_TIMEOUT_MS = 4 * SECOND;
const IDLE_TIMEOUT_MS = 20 * SECOND;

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
export function connectionTo(smtp: SmtpSettings, verifiesCertificate: boolean): Connection {
  const secure = smtp.encryption === 'SSL' || (smtp.encryption === '' && smtp.smtp_port === SSL_PORT);
  const requireTLS = !secure && (smtp.encryption === 'TLS' || usesOAuth(smtp));
  return {
    host: smtp.smtp_host,
    port: smtp.smtp_port || undefined,
    secure,
    requireTLS,
    // Where plain text would do, so does a relay's self-signed certificate (RFC 7435): an impostor could just offer no STARTTLS.
    tls: { rejectUnauthorized: verifiesCertificate && (secure || requireTLS) },
    connectionTimeout: CONNECT_TIMEOUT_MS,
    greetingTimeout: CONNECT_TIMEOUT_MS,
    socketTimeout: IDLE_TIMEOUT_MS,
  };
}
