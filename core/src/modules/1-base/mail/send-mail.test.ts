// SQLite only: it is about SMTP connections.
import { text } from 'node:stream/consumers';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { advanceClock, answer, ask, DAY, fieldError, HOUR, newSite, runSql } from '#test/sites';
import { serve } from '#test/web-server';

let site;

beforeAll(async () => void (site = await newSite({ env: { SKIP_SMTP_TLS_VERIFY: '1' } })));

const refusal = (responseCode, message) => Object.assign(new Error(message), { responseCode });
const save = (changes) => site.admin.attempt('PUT admin/setting/smtp', changes);
const sendTest = (changes = {}) => save({ ...changes, test_email_recipient: 'owner@example.org' });
const failures = () => site.admin.call('GET admin/mail/failures', {});
const mailJobs = () => runSql(site, "SELECT attempts FROM jobs WHERE queue LIKE '%-mail'");
const causeMailTo = async (member) => answer(site.admin, await ask(member));

test('with no encryption chosen, the password still waits for the STARTTLS that the server offers', async () => {
  const mailbox = await openMailbox(site, '', { disabledCommands: [], allowInsecureAuth: false });
  expect((await sendTest()).code).toBe(200);
  expect(await mailbox.next('owner@example.org')).toMatchObject({ secure: true });
});

test.each(['SSL', 'TLS'])(
  'over %s, a mail that bounces is dropped and shown, and one that is put off is retried',
  async (encryption) => {
    const [unknown, greylisted] = [await site.addMember(), await site.addMember()];
    const replies = { [unknown.email]: [550, 550], [greylisted.email]: [450] };
    const mailbox = await openMailbox(site, encryption, {
      onRcptTo({ address }, _session, done) {
        const code = replies[address].shift();
        done(code && refusal(code, 'Not here'));
      },
    });
    for (const member of [unknown, unknown, greylisted]) await causeMailTo(member);

    expect(await mailbox.next(greylisted.email)).toMatchObject({ secure: true });
    await eventually(async () => expect(await mailJobs()).toEqual([]));
    const { list, unsent } = await failures();
    expect([mailbox.mails, unsent.count]).toEqual([[], 0]);
    expect(list[0]).toMatchObject({
      address: unknown.email,
      reply: '550 Not here',
      times: 2,
      subject: expect.stringContaining('answered'),
    });
  },
);

test.each([
  ['the password', { smtp_password: 'wrong' }, 'Wrong password'],
  ['the sender', { from_email: 'stranger@example.org' }, 'Not your address'],
])('when the server refuses %s, mail is not retried, but goes out once that is put right', async (_, mistake, said) => {
  const mailbox = await openMailbox(site, 'TLS', {
    onMailFrom: ({ address }, _session, done) => done(address.startsWith('stranger') ? refusal(550, said) : null),
  });
  await save(mistake);
  const member = await site.addMember();
  await causeMailTo(member);
  await eventually(async () => expect(await mailJobs()).toEqual([{ attempts: 80 }]));
  expect(await failures()).toMatchObject({ count: 2, unsent: { count: 1, error: expect.stringContaining(said) } });

  await save({ smtp_password: 'smtp secret', from_email: '' });
  await mailbox.next(member.email);
});

test('a job waits for a greeting that the test mail has given up on', async () => {
  const greetings = [];
  const mailbox = await openMailbox(site, '', { onConnect: (_session, greet) => greetings.push(greet) });
  const member = await site.addMember();
  await causeMailTo(member);
  await eventually(() => expect(greetings).toHaveLength(1));
  expect(await sendTest()).toMatchObject(fieldError('test_email_recipient', 'Greeting never received'));

  greetings[0]();
  await mailbox.next(member.email);
  expect(greetings).toHaveLength(2);
});

test('a silent server does not keep the site from stopping, and the mail goes out after the next start', async () => {
  let connections = 0;
  const mailbox = await openMailbox(site, '', { onConnect: (_session, greet) => ++connections > 1 && greet() });
  const member = await site.addMember();
  await causeMailTo(member);
  await eventually(() => expect(connections).toBe(1));
  expect(await site.stop()).toMatchObject({ code: 0 });

  await site.start();
  await mailbox.next(member.email);
});

describe('XOAUTH2', () => {
  const CLIENT = { smtp_username: 'site@example.org', oauth_client_id: 'askloom', oauth_client_secret: 'hush' };
  let provider, mailbox, grants, validToken;

  beforeAll(async () => {
    provider = await serve({
      async '/token'(request, response) {
        const form = Object.fromEntries(new URLSearchParams(await text(request)));
        const error = { error: 'invalid_client', error_description: 'The secret has expired' };
        if (form.client_secret !== 'hush') return response.writeHead(401).end(JSON.stringify(error));
        validToken = `token-${grants.push(form)}`;
        response.end(JSON.stringify({ access_token: validToken, token_type: 'Bearer', expires_in: 3599 }));
      },
    });
    mailbox = await openMailbox(site, 'TLS', {
      authMethods: ['XOAUTH2'],
      onAuth: ({ username, accessToken }, _session, done) =>
        done(
          null,
          username === CLIENT.smtp_username && accessToken === validToken
            ? { user: username }
            : { data: { status: '401' } },
        ),
    });
  });
  beforeEach(() => void (grants = []));

  test('is not saved without what it needs', async () => {
    const { data } = await save({ auth_method: 'microsoft', oauth_client_id: 'askloom' });
    expect(data.map((problem) => problem.error_field)).toEqual(['oauth_tenant', 'oauth_client_secret']);
    expect(await save({ oauth_token_url: 'nowhere' })).toMatchObject(fieldError('oauth_token_url', 'web address'));
    expect((await site.admin.call('GET admin/setting/smtp')).auth_method).toBe('password');
  });

  test.each([
    [
      { auth_method: 'microsoft', oauth_tenant: 'ours' },
      { grant_type: 'client_credentials', scope: 'https://outlook.office365.com/.default' },
    ],
    [
      { auth_method: 'google', oauth_refresh_token: 'lasting' },
      { grant_type: 'refresh_token', refresh_token: 'lasting' },
    ],
  ])('with %j, one token serves until it is revoked', async (settings, grant) => {
    expect((await sendTest({ ...CLIENT, ...settings, oauth_token_url: `${provider.url}/token` })).code).toBe(200);
    const member = await site.addMember();
    await causeMailTo(member);
    await mailbox.next(member.email);
    expect(grants).toEqual([{ ...grant, client_id: 'askloom', client_secret: 'hush' }]);

    validToken = 'another';
    await causeMailTo(member);
    await mailbox.next(member.email);
    expect(grants).toHaveLength(2);
  });

  test('its secrets are neither read back nor logged, and sending their masks keeps them', async () => {
    const smtp = await site.admin.call('GET admin/setting/smtp');
    expect(JSON.stringify([smtp, await site.admin.call('GET admin/audit/page', { page_size: 100 })])).not.toMatch(
      /hush|lasting/,
    );
    expect((await sendTest(smtp)).code).toBe(200);
    expect(grants).toMatchObject([{ client_secret: 'hush', refresh_token: 'lasting' }]);
  });

  test('the provider’s refusal is shown, and so is the mail server’s', async () => {
    expect(await sendTest({ smtp_username: 'other@example.org' })).toMatchObject(
      fieldError('test_email_recipient', '535'),
    );
    expect(await sendTest({ oauth_client_secret: 'old' })).toMatchObject(
      fieldError('test_email_recipient', 'invalid_client: The secret has expired'),
    );
  });
});

test('a bounce is forgotten after 30 days', async () => {
  advanceClock(site, 30 * DAY + HOUR);
  const admin = await site.logIn(ADMIN.email);
  await eventually(async () => expect((await admin.call('GET admin/mail/failures', {})).count).toBe(0));
});
