import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { openMailbox } from '#test/mailbox';
import { answer, ask, newSite } from '#test/sites';

let site, mailbox, unknown;

beforeAll(async () => {
  site = await newSite();
  unknown = await site.addMember();
  mailbox = await openMailbox(site, '', {
    onRcptTo: ({ address }, _session, done) => done(address === unknown.email ? new Error('5.1.1 No such user') : null),
  });
});

test('the dashboard and the SMTP page show what bounced and what waits, and saving the right password sends the latter', async () => {
  const failures = () => site.admin.call('GET admin/mail/failures', {});
  await answer(site.admin, await ask(unknown));
  await eventually(async () => expect((await failures()).count).toBe(1));
  await site.admin.call('PUT admin/setting/smtp', { smtp_password: 'wrong' });
  const member = await site.addMember();
  await answer(site.admin, await ask(member));
  await eventually(async () => expect((await failures()).unsent.count).toBe(1));

  const tab = await (await openTab(site)).becomes(site.admin, '/admin');
  await tab.sees('1 email has not gone out');
  await tab.sees('refused email in the last week');
  await tab.open('/admin/smtp');
  await tab.sees('1 email has not gone out');
  await tab.sees('Wrong password');
  await tab.page.click('main summary');
  await tab.sees('550 5.1.1 No such user');
  await tab.fill({ Password: 'smtp secret' });
  await tab.press('Save');
  await mailbox.next(member.email);
});

test('choosing Microsoft 365 asks for its application, and the secret is not shown again', async () => {
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/smtp');
  await tab.has('select[name=auth_method]');
  await tab.page.select('select[name=auth_method]', 'microsoft');
  await tab.fill({ 'Client ID': 'askloom', 'Client secret': 'hush' });
  await tab.press('Save');
  await tab.has('[name=oauth_tenant][aria-invalid=true]');
  await tab.fill({ 'Tenant ID': 'ours' });
  await tab.press('Save');
  await eventually(async () =>
    expect(await site.admin.call('GET admin/setting/smtp')).toMatchObject({
      auth_method: 'microsoft',
      oauth_tenant: 'ours',
      oauth_client_secret: '********',
    }),
  );
});

test('the audit log calls a setting’s options what its form does', async () => {
  await site.admin.call('PUT admin/setting/smtp', { encryption: 'TLS' });
  await site.admin.call('PUT admin/siteinfo/seo', {
    ...(await site.admin.call('GET admin/siteinfo/seo')),
    permalink: 4,
  });
  await site.admin.call('PUT admin/siteinfo/theme', {
    theme_config: { default: { navbar_style: 'light', primary_color: '#112233' } },
  });
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/audit');
  await tab.sees('Encryption: Automatic → STARTTLS');
  await tab.sees('Question addresses: /questions/10010000000000001/post-title → /questions/D1D1');
  await tab.sees('Top bar: In the primary colour → Plain');
});
