// What a mail server's refusal means: try again, drop this mail, or wait for the admin.
import { adviceForError, adviceForSmtp, type RetryAdvice } from '@askloom/sdk/contract';

/** What Nodemailer adds to its errors. */
export interface SmtpError extends Error {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

// Many servers complain of the login, the sender or relaying only at RCPT TO, and no code tells that from a recipient's policy.
const BLAMES_SITE =
  /^53[058]|^5\d\d[ -]5\.1\.[78]\b|\s(relay(ing)? (access )?(denied|not)|unable to relay|sender (address|verify)|client host|authenticat)/i;

// The status codes of RFC 3463 for the recipient's address or mailbox, and for the message's size or content.
const BLAMES_MAIL = /^552|^5\d\d[ -]5\.(1\.([0-6]|10)|2\.[1-3]|3\.4|6\.\d+)\b/;

/** Whether the server will never take this mail, though it would take others. */
export function isBounce({ command, response = '', responseCode = 0 }: SmtpError): boolean {
  if (adviceForSmtp(responseCode).retry) return false;
  if (command !== 'RCPT TO' && command !== 'DATA') return false;
  return BLAMES_MAIL.test(response) || (command === 'RCPT TO' && !BLAMES_SITE.test(response));
}

export function adviceForMail(error: SmtpError): RetryAdvice {
  if (error.responseCode) return adviceForSmtp(error.responseCode);
  // Nodemailer's own objections, such as to a missing password.
  return error.command === 'API' && error.code !== 'ECONNECTION' ? { retry: false } : adviceForError(error);
}
