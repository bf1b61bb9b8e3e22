// What Apache Answer's own client needs of replies, and our shell does not.
import { ADMIN } from '@askloom/sdk/testing';
import { addMembers } from '#test/moderation';
import { answer, ask, fieldError, idsOf, newSite, OPEN_SITE, reread, runSql } from '#test/sites';

let site, author, other;
beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [author, other] = await addMembers(site, 2);
});

test('a deleted answer is listed for staff, who can recover it, and for its author', async () => {
  const question = await ask(site.admin);
  const [deleted, kept] = [await answer(author, question), await answer(other, question)];
  await author.call('DELETE answer', { id: deleted.id });
  const pageFor = (client, more = {}) => client.call('GET answer/page', { question_id: question.id, ...more });

  for (const client of [site.admin, author])
    expect(await pageFor(client)).toMatchObject({ count: 2, list: [{ id: deleted.id, status: 10 }, { status: 1 }] });
  expect((await pageFor(site.admin)).list[0].member_actions).toContainEqual(
    expect.objectContaining({ action: 'undelete' }),
  );
  for (const page of [pageFor(other), pageFor(site.visitor), pageFor(site.admin, { without_deleted: true })])
    expect([(await page).count, idsOf((await page).list)]).toEqual([1, [kept.id]]);
});

test('a list of groups is text that can be saved back, with its secrets kept', async () => {
  const named = { plugin_slug_name: 'connector-oidc' };
  const save = (providers) => site.admin.attempt('PUT admin/plugin/config', { ...named, config_fields: { providers } });
  const shown = async (more = {}) =>
    (await site.admin.call('GET admin/plugin/config', { ...named, ...more })).config_fields.find(
      ({ name }) => name === 'providers',
    ).value;
  await save([{ name: 'work', kind: 'github', client_id: 'before', client_secret: 'hush-hush' }]);

  const text = await shown();
  expect(text).not.toContain('hush-hush');
  expect((await save(text.replace('before', 'after'))).code).toBe(200);
  expect(await shown({ lists_as_arrays: true })).toMatchObject([{ client_id: 'after' }]);
  const stored = await runSql(site, "SELECT * FROM documents WHERE slug = 'connector-oidc'");
  expect(JSON.stringify(stored)).toContain('hush-hush');
  for (const broken of ['[{', '{}']) expect(await save(broken)).toMatchObject(fieldError('providers', 'JSON'));
  expect([(await save(' ')).code, await shown()]).toEqual([200, '[]']);
});

test('lists, accounts, gains and votes have the keys of Answer’s', async () => {
  const member = await site.addMember();
  const question = await ask(member, { content: 'Is 1 < 2?' });
  await other.call('POST vote/up', { object_id: question.id });
  const { view_count: views, unique_view_count: uniqueViews } = await reread(other, question);
  expect([views > 0, uniqueViews]).toEqual([true, views]);

  const content = 'Is 1 &lt; 2?';
  expect((await other.call('GET personal/vote/page', {})).list).toMatchObject([{ content }]);
  expect((await other.call('GET personal/rank/page', { username: member.username })).list).toMatchObject([{ content }]);

  const login = await site.visitor.call('POST user/login/email', { e_mail: member.email, pass: ADMIN.password });
  expect(login).toMatchObject({ question_count: 1, answer_count: 0, follow_count: 0 });
  await answer(member, question);
  const reply = await fetch(`${site.url}/answer/api/v1/user/info`, { headers: { Authorization: login.access_token } });
  expect(reply.headers.get('set-cookie')).toContain(`visit=${login.visit_token};`);
  expect((await reply.json()).data).toMatchObject({ answer_count: 1, visit_token: login.visit_token });
});
