// SQLite only: a private site turns callers away before it runs their queries.
import { CALLS } from '@askloom/sdk/contract';
import { ADMIN, Client } from '@askloom/sdk/testing';
import { answer, ask, comment, newSite, OPEN_SITE } from '#test/sites';

test('no call or page of a private site gives a visitor, or an unverified account, any of its content', async () => {
  const site = await newSite(OPEN_SITE);
  const member = await site.addMember();
  await member.call('PUT user/info', { display_name: 'Hushhush name', bio: 'Hushhush bio' });
  const question = await ask(member, { title: 'Hushhush title', content: 'Hushhush body', tags: ['hushhush-tag'] });
  const posted = await answer(site.admin, question, 'Hushhush answer');
  await comment(member, posted, 'Hushhush comment');
  await site.admin.call('PUT admin/siteinfo/write', {
    required_tag: true,
    recommend_tags: [{ slug_name: 'hushhush-tag' }],
  });
  const signUp = await site.visitor.call('POST user/register/email', {
    name: 'waiting',
    e_mail: 'w@example.org',
    pass: ADMIN.password,
  });

  const { id } = question;
  const input = {
    id,
    object_id: id,
    question_id: id,
    username: member.username,
    q: 'title',
    title: 'title',
    name: 'hushhush-tag',
  };
  const pages = [
    '/',
    `/questions/${id}`,
    `/questions/linked/${id}`,
    '/tags',
    '/search?q=title',
    '/users',
    `/users/${member.username}`,
    '/sitemap.xml',
  ];
  const leaksTo = async (client) => {
    const leaks = [];
    for (const name of Object.keys(CALLS).filter((one) => one.startsWith('GET ') && one !== 'GET user/logout')) {
      if (/hushhush/i.test(JSON.stringify((await client.attempt(name, input)).data))) leaks.push(name);
    }
    for (const page of pages) {
      const response = await fetch(site.url + page);
      if (/hushhush/i.test(response.url + (await response.text()))) leaks.push(page);
    }
    return leaks;
  };
  expect(await leaksTo(site.visitor)).toEqual(
    expect.arrayContaining(['GET siteinfo', 'GET question/info', ...pages.slice(0, -1)]),
  );

  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  expect(await leaksTo(site.visitor)).toEqual([]);
  expect(await leaksTo(new Client(site.url, signUp.access_token))).toEqual([]);
  expect(await leaksTo(member)).toEqual(expect.arrayContaining(['GET siteinfo', 'GET question/info']));
});
