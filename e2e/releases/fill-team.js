// What a backup holds from release 0.2.0 on. Its own accounts do all of it, so that the earlier content stays as it was.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { TOTP } = require('otpauth');

/** A test makes this account's codes. */
const APP_SECRET = 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP';

const ask = (member, title, more) =>
  member.call('POST question', { title, content: 'For the team.', tags: [{ slug_name: 'team' }], ...more });

async function addSpace({ site: { admin }, insider }) {
  const group = await admin.call('POST admin/group', {
    name: 'Throwers',
    handle: 'throwers',
    domains: ['wheel.example'],
  });
  await admin.call('PUT admin/group/members', { group_id: group.id, add: [insider.id] });
  await admin.call('POST admin/space', {
    name: 'Studio',
    slug: 'studio',
    grants: [{ group_id: group.id, level: 'ask' }],
  });
  await insider.call('PUT space/choice', { slug: 'studio', choice: 'follow' });
  await insider.call('PUT user/notification/digest', { frequency: 'weekly' });
  await insider.call('PUT user/interface', { language: 'de_DE', color_scheme: 'dark' });

  const article = await ask(insider, 'The handbook of the studio', { space: 'studio', is_article: true });
  await insider.call('PUT question/editors', { id: article.id, add_groups: ['throwers'] });
  await admin.call('POST admin/join-invites', { pasted: 'invited@example.org', groups: ['throwers'] });
}

async function addWorkshop({ site, workshop, insider }) {
  await site.addPlugin(workshop);
  const question = await ask(insider, 'Which shelf for teapots?');
  await site.admin.call('PUT question/invitees', { id: question.id, invite_groups: ['throwers'] });
  assert.equal((await site.admin.attemptCommand('workshop', 'fire', 'question', question.id)).code, 200);

  const log = path.join(site.dataDir, 'kiln.log');
  fs.writeFileSync(log, 'Why was Tuesday so smoky?');
  const { code, stderr } = await site.run('import', 'kiln-log', log);
  assert.equal(code, 0, stderr);
}

async function addAccountChanges({ site, insider }) {
  const [double, leaver, careful] = [await site.addMember(), await site.addMember(), await site.addMember()];
  await ask(double, 'Asked from a duplicate account');
  await site.admin.call('POST admin/user/merge', { user_id: double.id, into_user_id: insider.id });
  await ask(leaver, 'Asked before an erasure');
  await site.admin.call('POST admin/user/erase', { user_id: leaver.id });

  const code = new TOTP({ secret: APP_SECRET }).generate();
  await careful.call('POST user/second-factors/app', { secret: APP_SECRET, code });
}

/** `workshop` is the archive of the plugin in test/fixtures. */
async function fillTeam({ site, workshop }) {
  const scene = { site, workshop, insider: await site.addMember() };
  for (const add of [addSpace, addWorkshop, addAccountChanges]) await add(scene);

  const folder = path.join(site.dataDir, 'languages');
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'de_DE.json'), JSON.stringify({ shell: { questions: { title: 'Anfragen' } } }));
}

module.exports = { APP_SECRET, fillTeam };
