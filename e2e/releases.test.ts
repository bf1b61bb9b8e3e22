// What each release stored and packed must open and run in this one. The files in `releases` never change.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { openTab } from '#test/browser';
import { answer, newSite, searchIds } from '#test/sites';

const RELEASES = readdirSync(path.join(__dirname, 'releases'));

async function expectGuestbook(site, member, text) {
  const tab = await (await openTab(site)).becomes(member, '/guestbook');
  await tab.sees(text, 'main');
}

describe.each(RELEASES)('release %s', (release) => {
  const fileOf = (name) => path.join(__dirname, 'releases', release, name);

  test('its backup restores whole, with its passwords, its upload and its plugin', async () => {
    const site = await newSite();
    await site.stop();
    const restored = await site.run('restore', fileOf('site.tar.gz'), '--force', '--site-url', site.url);
    expect(restored).toMatchObject({ code: 0 });
    await site.start();
    expect((await site.run('check')).code).toBe(0);

    const member = await site.logIn('member1@example.org');
    const [id] = await searchIds(member, 'kiln is:question');
    const question = await member.call('GET question/info', { id });
    expect(question).toMatchObject({
      title: 'Why does my kiln tick? 窑 🔥',
      vote_count: 1,
      answer_count: 1,
      tags: [{ slug_name: 'pottery' }],
      top_comments: { count: 1 },
      accepted_answer_id: expect.stringMatching(/^1002/),
    });
    const [image] = /\/uploads\/post\/[\w.-]+/.exec(question.html);
    expect((await fetch(site.url + image)).headers.get('content-type')).toBe('image/png');
    expect(await member.call('GET user/tokens')).toMatchObject([{ name: 'A script', scope: 'read' }]);
    expect((await answer(member, question)).status).toBe(1);
    await expectGuestbook(site, member, 'Signed before the backup');
  });

  test('its packed plugin installs, and both its halves run', async () => {
    const site = await newSite();
    await site.addPlugin(fileOf('example-route.tgz'));
    expect((await site.admin.attemptRoute('example-route', 'PUT entry', { text: 'Still works' })).code).toBe(200);
    await expectGuestbook(site, site.admin, 'Still works');
  });
});
