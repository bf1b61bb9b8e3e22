import { CALLS } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { answer, ask, newSite, reread } from '#test/sites';

test('during maintenance only admins get in, whether it was switched from the console or the command line', async () => {
  const site = await newSite();
  const moderator = await site.addMember('moderator');
  const question = await ask(site.admin, { title: 'Behind the curtain' });
  const statusOf = async (path) => (await fetch(site.url + path)).status;

  expect((await site.run('maintenance', 'on')).stdout).toBe('Maintenance mode is on.\n');
  await eventually(async () => expect(await statusOf('/')).toBe(503));
  const page = await fetch(`${site.url}/questions/${question.id}`);
  expect([page.status, page.headers.get('retry-after')]).toEqual([503, '300']);
  expect(await page.text()).toMatch(/^(?!.*curtain).*We are under maintenance/s);
  expect(await Promise.all(['/sitemap.xml', '/users/register', '/users/login', '/healthz'].map(statusOf))).toEqual([
    503, 503, 200, 200,
  ]);

  for (const [name, { access }] of Object.entries(CALLS)) {
    if (['optional', 'activated', 'moderator', 'staff'].includes(access))
      expect([name, (await moderator.attempt(name)).code]).toEqual([name, 503]);
  }
  expect(
    (
      await site.visitor.attempt('POST user/register/email', {
        name: 'early',
        e_mail: 'e@example.org',
        pass: ADMIN.password,
      })
    ).reason,
  ).toBe('error.site.maintenance');

  const admin = await site.logIn(ADMIN.email);
  await answer(admin, question);
  await admin.call('PUT admin/setting/maintenance', { enabled: false });
  expect([(await reread(moderator, question)).answer_count, await statusOf('/')]).toEqual([1, 200]);
  expect([(await site.run('maintenance')).stdout, (await site.run('maintenance', 'soon')).code]).toEqual([
    'Maintenance mode is off.\n',
    1,
  ]);
});
