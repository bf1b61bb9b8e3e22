// SQLite only: these rules need no site.
import { DEFAULT_SETTINGS } from '../site/setting-groups';
import { connectionTo } from './connection';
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
  expect(connectionTo({ ...DEFAULT_SETTINGS.smtp, ...changes }, true)).toMatchObject(expected);
});
