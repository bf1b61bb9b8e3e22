import path from 'node:path';
import { longId } from '@askloom/sdk/contract';
import { ADMIN, createTestDatabase, freePort, TestSite } from '@askloom/sdk/testing';
import { newFolder } from '#test/dumps';
import { ask, newSite, reread, tagNamed } from '#test/sites';
import { canRead, move, newSpace, newTeam } from '#test/spaces';

let restored;

afterEach(() => restored.dispose());

async function restore(backup) {
  const database = await createTestDatabase();
  restored = new TestSite(await freePort(), await newFolder(), database, { env: { DATABASE_URL: database.url } });
  expect(await restored.run('restore', backup, '--site-url', restored.url)).toMatchObject({ code: 0 });
  await restored.start();
  return restored.logIn(ADMIN.email);
}

test('a backup keeps groups, spaces and who may read or edit what, and no key of a deleted one is used again', async () => {
  const site = await newSite();
  const [insider, outsider] = [await site.addMember(), await site.addMember()];
  const team = await newTeam(site, insider);
  const question = await ask(insider, { space: team.slug, is_article: true });
  await insider.call('PUT question/editors', { id: question.id, add_groups: [team.group.handle] });
  const gone = await newSpace(site, []);
  await site.admin.call('DELETE admin/space', gone);
  const file = path.join(await newFolder(), 'site.tar.gz');
  expect(await site.run('backup', file)).toMatchObject({ code: 0 });

  const admin = await restore(file);
  for (const name of ['GET admin/spaces', 'GET admin/groups'])
    expect(await admin.call(name)).toEqual(await site.admin.call(name));
  expect(await canRead(await restored.logIn(insider.email), question)).toBe(true);
  expect(await canRead(await restored.logIn(outsider.email), question)).toBe(false);
  expect((await reread(admin, question)).article.editor_groups).toMatchObject([{ id: team.group.id }]);
  expect(Number((await newSpace({ admin }, [])).id)).toBeGreaterThan(Number(gone.id));
});

test('a site of release 2f6278b opens with everything in the default space, and its uploads follow their posts', async () => {
  const admin = await restore('e2e/releases/0.1.0-2f6278b/site.tar.gz');
  const { visitor } = restored;
  const { count } = await visitor.call('GET question/page', {});
  expect(await visitor.call('GET spaces')).toMatchObject([
    { is_default: true, is_restricted: false, question_count: count },
  ]);
  const tags = await visitor.call('GET tags/page', {});

  const team = await newTeam({ admin });
  const kiln = await reread(visitor, { id: longId('question', 6) });
  const image = restored.url + /\/uploads\/post\/[\w.-]+/.exec(kiln.html)[0];
  expect(await visitor.call('GET tags/page', {})).toEqual(tags);
  expect((await fetch(image)).status).toBe(200);
  const before = await tagNamed(admin, 'pottery');
  await move(admin, kiln, team);
  expect((await fetch(image)).status).toBe(404);
  expect(await tagNamed(admin, 'pottery')).toEqual(before);
  expect(await restored.run('check')).toMatchObject({ code: 0 });
});
