// What a mail server's refusal means: try again, drop this mail, or wait for the admin.
import { adviceForError, adviceForSmtp, type RetryAdvice } from '@askloom/sdk/contract';

/** What Nodemailer adds to its errors. */
export interface SmtpError extends Error {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

// Both go by the status codes of RFC 3463. Many servers only complain of the login, the sender or relaying at RCPT TO.
const BLAMES_SITE = /^53[058]|^5\d\d[ -]5\.(7\.\d+|1\.[78])\b/;
const BLAMES_MAIL = /^552|^5\d\d[ -]5\.(1\.([0-6]|10)|2\.[1-3]|3\.4|6\.\d+)\b/;

/** Whether the server will never take this mail, though it would take others. */
export function isBounce({ command, response = '', responseCode = 0 }: SmtpError): boolean {
  if (adviceForSmtp(responseCode).retry) return false;
  return command === 'RCPT TO' ? !BLAMES_SITE.test(response) : command === 'DATA' && BLAMES_MAIL.test(response);
}

export function adviceForMail(error: SmtpError): RetryAdvice {
  if (error.responseCode) return adviceForSmtp(error.responseCode);
  // Nodemailer's own objections, such as to a missing password.
  return error.command === 'API' && error.code !== 'ECONNECTION' ? { retry: false } : adviceForError(error);
}
