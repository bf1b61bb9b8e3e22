import { Client, eventually, freePort, TestSite } from '@askloom/sdk/testing';
import { openMailbox } from '#test/mailbox';
import { fieldError, newSite, switchPlugin } from '#test/sites';

let site;
beforeAll(async () => (site = await newSite()));

test('a key that is left out keeps its value, and an unknown one is not stored', async () => {
  await site.admin.call('PUT admin/siteinfo/general', { description: 'About pots', stowaway: 1 });
  const general = await site.admin.call('PUT admin/siteinfo/general', { name: ' Potters ' });
  expect(general).toMatchObject({ name: 'Potters', description: 'About pots' });
  expect(general).not.toHaveProperty('stowaway');
});

test('a bad setting names its field, and saves nothing beside it', async () => {
  const put = (group, input) => site.admin.attempt(`PUT admin/siteinfo/${group}`, input);
  expect(await put('general', { site_url: 'example.org' })).toMatchObject(fieldError('site_url'));
  expect(await put('login', { allow_email_domains: ['https://example.org'] })).toMatchObject(
    fieldError('allow_email_domains'),
  );
  expect(await put('write', { required_tag: true, recommend_tags: [{ slug_name: 'unknown' }] })).toMatchObject(
    fieldError('recommend_tags', 'unknown'),
  );
  expect((await site.admin.call('GET admin/siteinfo/write')).required_tag).toBe(false);
});

test('robots.txt is the setting', async () => {
  await site.admin.call('PUT admin/siteinfo/seo', { robots: 'User-agent: pots' });
  expect(await (await fetch(`${site.url}/robots.txt`)).text()).toBe('User-agent: pots');
});

test('custom privileges are kept while a preset is selected', async () => {
  await site.admin.call('PUT admin/setting/privileges', {
    level: 99,
    custom_privileges: [{ key: 'rank.tag.add', value: 42 }],
  });
  await site.admin.call('PUT admin/setting/privileges', { level: 3, custom_privileges: [] });
  const { selected_level: level, options } = await site.admin.call('GET admin/setting/privileges');
  expect(level).toBe(3);
  expect(options.map(({ privileges }) => privileges.find(({ key }) => key === 'rank.tag.add').value)).toEqual([
    1, 750, 1500, 42,
  ]);
});

test("the SMTP password is never read back, and a test mail shows the server's own error", async () => {
  const mailbox = await openMailbox(site);
  const smtp = await site.admin.call('GET admin/setting/smtp');
  expect(smtp.smtp_password).toMatch(/^\*+$/);

  const sendTest = (changes) =>
    site.admin.attempt('PUT admin/setting/smtp', { ...smtp, test_email_recipient: 'to@example.org', ...changes });
  expect((await sendTest({})).code).toBe(200);
  expect(mailbox.mails).toMatchObject([
    { to: 'to@example.org', text: expect.stringMatching(/text\/plain.*text\/html.*<!doctype html>/s) },
  ]);
  expect(await sendTest({ smtp_password: 'wrong' })).toMatchObject(
    fieldError('test_email_recipient', 'Wrong password'),
  );
});

test('custom privileges start from the level in force, and keep only what the admin has changed', async () => {
  const put = (level, custom?) => site.admin.call('PUT admin/setting/privileges', { level, custom_privileges: custom });
  const at = async (wanted) => {
    const { options } = await site.admin.call('GET admin/setting/privileges');
    return Object.fromEntries(
      options.find(({ level }) => level === wanted).privileges.map(({ key, value }) => [key, value]),
    );
  };
  const listOf = (values) => Object.entries(values).map(([key, value]) => ({ key, value }));
  // What an earlier release stored when Custom was chosen, and then left.
  await put(1);
  await put(99, listOf(await at(1)));
  await put(2);
  expect(await at(99)).toEqual(await at(2));

  await put(99, [{ key: 'rank.tag.add', value: 5 }]);
  expect(await at(99)).toEqual({ ...(await at(2)), 'rank.tag.add': 5 });
  const member = await site.addMember();
  expect((await member.call('GET permission', { action: 'question.edit' }))['question.edit'].has_permission).toBe(
    false,
  );

  await put(99, listOf(await at(99)));
  await put(3);
  expect(await at(99)).toEqual({ ...(await at(3)), 'rank.tag.add': 5 });
});

test('the default avatar is one setting, under Interface and under Users', async () => {
  await site.admin.call('PUT admin/siteinfo/interface', { default_avatar: 'gravatar' });
  expect((await site.admin.call('GET admin/siteinfo/users')).default_avatar).toBe('gravatar');
  await site.admin.call('PUT admin/siteinfo/users', { default_avatar: 'system' });
  expect((await site.admin.call('GET admin/siteinfo/interface')).default_avatar).toBe('system');
});

test('site info has the permalink, and claims no check for updates without a feed', async () => {
  await site.admin.call('PUT admin/siteinfo/seo', { permalink: 3 });
  await site.admin.call('PUT admin/siteinfo/general', { check_update: true });
  expect((await site.visitor.call('GET siteinfo')).general).toMatchObject({ permalink: 3, check_update: false });
});

test('the introduction is rendered and sanitised, and a private site keeps it from visitors', async () => {
  await site.admin.call('PUT admin/siteinfo/general', { introduction: 'Ask about **kilns**.<script>x()</script>' });
  const { html } = await site.visitor.call('GET siteinfo/introduction');
  expect([html.includes('<strong>kilns</strong>'), html.includes('<script')]).toEqual([true, false]);
  expect(await (await fetch(site.url)).text()).toContain('<strong>kilns</strong>');

  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  expect((await site.visitor.attempt('GET siteinfo/introduction')).code).toBe(401);
  expect(await (await fetch(site.url)).text()).not.toContain('kilns');
  await site.admin.call('PUT admin/siteinfo/login', { login_required: false });
});

test('another process on the same database follows a change of settings or plugins', async () => {
  const other = new TestSite(await freePort(), site.dataDir, site.database, {});
  await other.start();
  try {
    await site.admin.call('PUT admin/siteinfo/general', { name: 'Renamed' });
    await switchPlugin(site, 'render-markdown', false);
    await eventually(async () => expect((await other.visitor.call('GET siteinfo')).general.name).toBe('Renamed'));
    await eventually(async () =>
      expect(await new Client(other.url, site.admin.token).call('POST post/render', { content: '*a*' })).toBe(
        '<p>*a*</p>',
      ),
    );
  } finally {
    await other.stop();
  }
});

test('a new base path holds at once', async () => {
  await site.admin.call('PUT admin/siteinfo/general', { site_url: `${site.url}/moved/` });
  expect([(await fetch(`${site.url}/moved/questions`)).status, (await fetch(`${site.url}/questions`)).status]).toEqual([
    200, 404,
  ]);
});
