// SQLite only: these commands use the account and settings code that other files test on both databases.
import { ADMIN, eventually, runAskloom } from '@askloom/sdk/testing';
import { addEchoConnector } from '#test/echo-connector';
import { newSite, switchPlugin } from '#test/sites';

let site;

beforeAll(async () => (site = await newSite({ env: { RATE_LIMITS: 'on' } })));

const logIn = async (pass, email = ADMIN.email) =>
  (await site.visitor.attempt('POST user/login/email', { e_mail: email, pass })).code;
const passwd = (email, input) => runAskloom(['passwd', email, '--data', site.dataDir], {}, input);

test('passwd sets a password from standard input, ends the tokens, and lifts the limit on guesses', async () => {
  const member = await site.addMember();
  await site.admin.call('PUT admin/setting/limits', { failed_logins_per_account: 1 });
  expect([await logIn('wrong', member.email), await logIn('wrong', member.email)]).toEqual([400, 429]);

  expect(await passwd('nobody@example.org', 'long enough\n')).toMatchObject({
    code: 1,
    stderr: 'error: No account has the address nobody@example.org.\n',
  });
  expect(await passwd(member.email, '')).toMatchObject({ code: 1, stderr: expect.stringContaining('8 to 32') });
  expect(await passwd(member.email.toUpperCase(), 'with a space\r\n')).toMatchObject({ code: 0 });
  expect([await member.call('GET user/info'), await logIn('with a space', member.email)]).toEqual([null, 200]);
  await site.admin.call('PUT admin/setting/limits', { failed_logins_per_account: 1000 });
});

test('config brings password login back, and takes a user center away, beside the running site', async () => {
  const echo = await addEchoConnector(site);
  await site.admin.call('PUT admin/siteinfo/login', { allow_password_login: false });
  await switchPlugin(site, 'login-password', false);
  await echo.configure({});
  expect((await site.run('config')).stdout).toMatch(
    /allow_password_login: false.*login-password: disabled.*echo-login: enabled/s,
  );

  const wayOut = 'askloom config -w deactivate_plugin,echo-login';
  expect((await site.run('config')).stdout).toContain(wayOut);
  expect((await passwd(ADMIN.email, `${ADMIN.password}\n`)).stdout).toContain(wayOut);
  expect((await site.run('config', '-w', 'nonsense')).stderr).toContain('-w (--with) takes');

  expect(await site.run('config', '-w', 'deactivate_plugin')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('<slug>'),
  });
  expect(await site.run('config', '-w', 'deactivate_plugin,echo-login')).toMatchObject({ code: 0 });
  expect(await site.run('config', '-w', 'allow_password_login')).toMatchObject({ code: 0 });
  await eventually(async () => expect(await logIn(ADMIN.password)).toBe(200));
  expect((await site.run('config')).stdout).not.toContain(wayOut);
});

test('switching password login on names a connector that may still refuse it', async () => {
  await site.run('plugin', 'enable', 'connector-oidc');
  expect((await site.run('config', '-w', 'allow_password_login')).stdout).toContain('deactivate_plugin,connector-oidc');
});
