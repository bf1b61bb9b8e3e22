// What a mail server's refusal means: try again, drop this mail, or wait for the admin.
import { adviceForError, adviceForSmtp, type RetryAdvice } from '@askloom/sdk/contract';

/** What Nodemailer adds to its errors. */
export interface SmtpError extends Error {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

const LONGEST_REPLY = 1000;

// Servers complain of the site as late as RCPT TO or DATA, with the codes that they use for a recipient. So the words count too.
const BLAMES_SITE = [
  // Its connection or its greeting.
  /^5(03|3[058])|\b(helo|ehlo|starttls|client host|reverse (dns|hostname)|rdns|ptr record)\b/,
  // Its login.
  /\b(smtp[ -]?auth|auth(entication)? (is )?(required|needed|failed|error)|(requires?|without) authentication|credentials)/,
  /\b(not|un) ?authenticated\b|\b(must|please) (be |first )?authenticate/,
  // Relaying.
  /\b(relay(ing)? (access |is )?(denied|not|prohibited)|(to|not|n't|no|denies) relay|not a gateway|rcpthosts)/,
  // Its sender.
  /^5\d\d[ -]5\.(1\.[78]|7\.(2[0-7]|60))\b|\bsend ?as|\b(spf|dkim|dmarc)\b|storedrv\.submission/,
  /\b(sender (address|domain|identity|verif|rejected|refused|denied)|from (address|header)|mail from:? (invalid|domain))/,
  // Its IP address's reputation.
  /^5\d\d[ -]5\.7\.(6[0-4]\d|70\d|750)\b|\b(dnsbl|rbl|spamhaus|spamcop|blocked using)\b/,
  /\b(sending|your|client|banned|blocked) ip\b|\bip\b.{0,60}\b(banned|blocked|(black|block)[ -]?list|listed|reputation)/,
  // Its allowance.
  /^5\d\d[ -]5\.4\.5\b|\b(sending|sender|submission|relay|daily|hourly) (\w+ )?(limit|quota)|\bmax(imum)? (e?mails|messages) per\b/,
];

// A recipient's own rule can name the sender or a login, and is still about that recipient alone.
const BLAMES_RECIPIENT = [
  /^5\d\d[ -]5\.(1\.([1-46]|10)|2\.1|7\.1(2[4-9]|3[3-6]))\b|resolver\.rst/,
  /\breceiv(e|ing) (rate )?(limit|quota)/,
  /\b(this|the) (group|distribution list|mailing list)\b|\bby (the |this )?recipient\b|\brecipient's\b/,
];

// The status codes are those of RFC 3463 for an address, a mailbox, and a message's size or content.
const BLAMES_MAIL = [
  /^552|^5\d\d[ -]5\.(1\.[05]|2\.[23]|3\.4|6\.\d+)\b/,
  /\b(spam|unsolicited|virus|malware|phishing|content|attachment|too (big|large|long)|message size|mailbox|recipients?)\b/,
  /\b(user unknown|no such (user|mailbox|recipient)|unknown (user|recipient))\b/,
];

/** Whether the server will never take this mail, though it would take others. */
export function isBounce({ command, response = '', responseCode = 0 }: SmtpError): boolean {
  if (adviceForSmtp(responseCode).retry) return false;
  if (command !== 'RCPT TO' && command !== 'DATA') return false;

  // A reply repeats the address, in which a member may have any word.
  const words = response.slice(0, LONGEST_REPLY).toLowerCase().split(/\s+/);
  const reply = words.map((word) => word.replace(/^(5\d\d-[\d.]*)?.*@.*/, '$1')).join(' ');
  const says = (patterns: RegExp[]): boolean => patterns.some((pattern) => pattern.test(reply));
  if (says(BLAMES_RECIPIENT)) return true;
  return !says(BLAMES_SITE) && (command === 'RCPT TO' || says(BLAMES_MAIL));
}

export function adviceForMail(error: SmtpError): RetryAdvice {
  if (error.responseCode) return adviceForSmtp(error.responseCode);
  // Nodemailer's own objections, such as to a missing password.
  return error.command === 'API' && error.code !== 'ECONNECTION' ? { retry: false } : adviceForError(error);
}
