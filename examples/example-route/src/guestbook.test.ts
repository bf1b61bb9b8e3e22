import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import { fieldError, newSite } from '#test/sites';
import manifest from '../plugin.json';

let site;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin('dist/examples/example-route.tgz', { greeting: 'Welcome', page_size: 2 });
});

const call = (client, route, input?) => client.attemptRoute('example-route', route, input);

test('hello is public, and says the greeting', async () => {
  expect((await call(site.visitor, 'GET hello')).data).toEqual({ message: 'Welcome' });
});

test('members sign, newest first, with or without their name, and remove only their own entry', async () => {
  const [first, shy, last] = [await site.addMember(), await site.addMember(), await site.addMember()];
  await shy.call('PUT user/plugin/config', { plugin_slug_name: 'example-route', config_fields: { anonymous: true } });
  expect(await call(first, 'PUT entry', { text: ' ' })).toMatchObject(fieldError('text'));
  for (const member of [first, shy, last]) await call(member, 'PUT entry', { text: 'Hi' });

  const { data } = await call(site.visitor, 'GET entries');
  expect([data.count, ...data.list.map(({ id, name }) => [id, name])]).toEqual([
    3,
    [undefined, 'member3'],
    [undefined, undefined],
  ]);

  expect((await call(first, `DELETE entries/${last.id}`)).code).toBe(403);
  await call(last, `DELETE entries/${last.id}`);
  await call(site.admin, `DELETE entries/${shy.id}`);
  expect((await call(site.admin, 'POST count')).data.message).toBe('Entries: 1');
});

test('a deleted member’s entry loses its name, or goes with the rest of their content', async () => {
  const [leaver, spammer] = [await site.addMember(), await site.addMember()];
  await call(leaver, 'PUT entry', { text: 'Goodbye' });
  await call(spammer, 'PUT entry', { text: 'Buy now' });
  await site.admin.call('PUT admin/user/status', { user_id: leaver.id, status: 'deleted' });
  await site.admin.call('PUT admin/user/status', { user_id: spammer.id, status: 'deleted', remove_all_content: true });

  await eventually(async () =>
    expect((await call(site.visitor, 'GET entries')).data.list).toEqual([
      { text: 'Goodbye', at: expect.any(Number) },
      expect.objectContaining({ name: 'member1' }),
    ]),
  );
});

// Last, because the suite signs the guestbook too.
for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
