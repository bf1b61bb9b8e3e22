// SQLite only: these rules need no site.
import { DEFAULT_SETTINGS } from '../site/setting-groups';
import { connectionTo, JOB_TIMEOUTS } from './connection';
import { adviceForMail, isBounce } from './refusals';

test.each([
  ['RCPT TO', '550 No such user here', 'dropped'],
  ['RCPT TO', '550-5.1.1 The email account that you tried to reach does not exist.', 'dropped'],
  ['RCPT TO', '552 5.2.2 Mailbox full', 'dropped'],
  ['RCPT TO', '550 5.7.1 <sender@example.org>: Recipient address rejected: policy', 'dropped'],
  ['RCPT TO', '550 5.1.1 User unknown in relay recipient table', 'dropped'],
  ['RCPT TO', '550 relay not permitted', 'kept'],
  ['RCPT TO', '550 SMTP authentication is required', 'kept'],
  ['RCPT TO', '450 4.2.0 Greylisted', 'retried'],
  ['RCPT TO', '554 5.7.1 Relay access denied', 'kept'],
  ['RCPT TO', '553 5.1.8 Sender address rejected: Domain not found', 'kept'],
  ['RCPT TO', '530 Authentication required', 'kept'],
  ['RCPT TO', '550 SMTP AUTH is required for message submission on port 587', 'kept'],
  ['RCPT TO', '504 5.5.2 <host>: Helo command rejected: need fully-qualified hostname', 'kept'],
  ['RCPT TO', "553 sorry, that domain isn't in my list of allowed rcpthosts (#5.7.1)", 'kept'],
  ['RCPT TO', '550 5.7.606 Access denied, banned sending IP [192.0.2.1]', 'kept'],
  ['RCPT TO', '550 5.4.5 Daily user sending limit exceeded', 'kept'],
  ['RCPT TO', '550 5.7.1 Client does not have permissions to send as this sender', 'kept'],
  ['RCPT TO', '550 5.7.1 Invalid credentials for relay [192.0.2.1]', 'kept'],
  ['RCPT TO', '550 5.1.0 <site@example.org> sender rejected', 'kept'],
  ['RCPT TO', '554 <ann@example.org>: Recipient address rejected: Relay access denied', 'kept'],
  ['RCPT TO', '554 5.7.1 Service unavailable; Client host [192.0.2.1] blocked using a list', 'kept'],
  ['RCPT TO', '550 Sorry, your IP address is on our blocklist', 'kept'],
  ['RCPT TO', '550 5.1.0 <site@example.org>: Sender address rejected: User unknown in virtual mailbox table', 'kept'],
  [
    'RCPT TO',
    '550-Verification failed for <site@example.org>\n550-No such user here\n550 Sender verify failed',
    'kept',
  ],
  ['RCPT TO', '504 5.5.2 <ann@localhost>: Recipient address rejected: need fully-qualified address', 'dropped'],
  ['RCPT TO', '550 Daily receiving limit reached', 'dropped'],
  ['RCPT TO', '550', 'dropped'],
  ['RCPT TO', '550 Mailbox quota exceeded', 'dropped'],
  ['RCPT TO', '550 <helo@spf.example.org> is not known here', 'dropped'],
  ['RCPT TO', '550 5.7.1 Recipient address rejected: only authenticated senders may write to this group', 'dropped'],
  ['RCPT TO', '550 5.7.1 RESOLVER.RST.AuthRequired; authentication required', 'dropped'],
  ['RCPT TO', '550 Sender address blocked by the recipient', 'dropped'],
  ['DATA', '554 5.7.1 Message rejected as spam', 'dropped'],
  ['DATA', '550 Message contains malware', 'dropped'],
  ['DATA', '550 Requested action not taken: mailbox unavailable', 'dropped'],
  ['DATA', '550 5.4.5 Daily user sending limit exceeded', 'kept'],
  ['DATA', '550 The from address does not match a verified Sender Identity', 'kept'],
  ['DATA', '554 Transaction failed', 'kept'],
  ['DATA', '552 5.3.4 Message too big', 'dropped'],
  ['DATA', '554 5.2.252 SendAsDenied', 'kept'],
  ['DATA', '451 4.3.0 Try later', 'retried'],
  ['MAIL FROM', '550 Sender not allowed', 'kept'],
  ['AUTH PLAIN', '535 5.7.8 Bad credentials', 'kept'],
  ['AUTH PLAIN', '454 4.7.0 Temporary authentication failure', 'retried'],
  ['CONN', undefined, 'retried'],
  ['API', undefined, 'kept'],
])('a mail that fails at %s with %s is %s', (command, response, fate) => {
  const error = { command, response, responseCode: response && parseInt(response) };
  expect(isBounce(error) ? 'dropped' : adviceForMail(error).retry ? 'retried' : 'kept').toBe(fate);
});

test.each([
  [{}, { secure: true, tls: { rejectUnauthorized: true } }],
  [{ smtp_port: 25 }, { secure: false, requireTLS: false }],
  [
    { smtp_port: 587, auth_method: 'microsoft' },
    { requireTLS: true, tls: { rejectUnauthorized: true } },
  ],
])('the default settings with %j connect with %j', (changes, expected) => {
  expect(connectionTo({ ...DEFAULT_SETTINGS.smtp, ...changes }, true, JOB_TIMEOUTS)).toMatchObject(expected);
});
