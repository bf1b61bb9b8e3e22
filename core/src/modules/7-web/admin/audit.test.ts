import { rm } from 'node:fs/promises';
import { CALLS, shortId } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { archive } from '#test/archives';
import { addApp } from '#test/factors';
import { openMailbox } from '#test/mailbox';
import { flag, heldItem, WORD_REVIEWER } from '#test/moderation';
import {
  advanceClock,
  answer,
  ask,
  comment,
  DAY,
  editOf,
  newSite,
  OPEN_SITE,
  setThresholds,
  tagNamed,
  runSql,
} from '#test/sites';
import { newGroup, newSpace } from '#test/spaces';
import { serve } from '#test/web-server';

let site;
let member;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await setThresholds(site, { 'question.edit_without_review': 1000 });
  await site.addPlugin(WORD_REVIEWER);
  await openMailbox(site);
  member = await site.addMember();
});

const log = async (filters = {}) =>
  (await site.admin.call('GET admin/audit/page', { page_size: 1000, ...filters })).list;

async function loggedBy(act) {
  const before = (await log()).length;
  await act();
  const all = await log();
  return all.slice(0, all.length - before).reverse();
}

let serial = 0;
const question = async (operation?) => {
  const { id } = await ask(member);
  if (operation) await site.admin.call(operation, { id, close_type: 64 });
  return id;
};
const tag = async (slug = `tag${(serial += 1)}`) => {
  await site.admin.call('POST tag', { slug_name: slug, display_name: slug, original_text: 'A tag.' });
  return (await tagNamed(member, slug)).tag_id;
};
const after = async (name, key, id) => (await site.admin.call(name, { [key]: id }), id);
const newcomer = async () => {
  const name = `newcomer${(serial += 1)}`;
  return (
    await site.visitor.call('POST user/register/email', { name, e_mail: `${name}@example.org`, pass: ADMIN.password })
  ).id;
};
const someone = async () => (await site.addMember()).id;
const invite = () => site.admin.call('POST admin/join-invite/link', { max_uses: 1 });
const plugin = { plugin_slug_name: 'logged' };
const version = (number) =>
  archive('logged', {
    version: number,
    settings: { type: 'object', properties: { key: { type: 'string', title: 'Key', writeOnly: true } } },
  });

const newestBackup = () =>
  eventually(async () => ({ name: (await site.admin.call('GET admin/backups')).list[0].name }));

const ARCHIVE = Buffer.from('{"type":"archive","version":1}');
const importWhen = (status) =>
  eventually(async () => {
    const { current } = await site.admin.call('GET admin/imports');
    expect(current.status).toBe(status);
    return { id: current.id };
  }, 90_000);

/** For each call, in the order in which they are made: what it logs, and how to get its input. */
const DEEDS = {
  'PUT question': ['posts.edited', async () => editOf(await ask(member), { content: 'By staff.' })],
  'PUT comment': [
    'posts.edited',
    async () => ({ ...(await comment(member, await ask(member))), original_text: 'By staff.' }),
  ],
  'PUT question/status': ['posts.closed', async () => ({ id: await question(), close_type: 64 })],
  'PUT question/reopen': ['posts.reopened', async () => ({ question_id: await question('PUT question/status') })],
  'PUT question/operation': ['posts.hide', async () => ({ id: await question(), operation: 'hide' })],
  'DELETE question': ['posts.deleted', async () => ({ id: await question() })],
  'DELETE comment': ['posts.deleted', async () => comment(member, await ask(member))],
  'POST question/recover': ['posts.undeleted', async () => ({ question_id: await question('DELETE question') })],
  'POST answer/recover': [
    'posts.undeleted',
    async () => ({ answer_id: await after('DELETE answer', 'id', (await answer(member, await ask(member))).id) }),
  ],
  'POST answer/acceptance': [
    'posts.accepted',
    async () => answer(member, await ask(member)).then(({ id, question_id }) => ({ question_id, answer_id: id })),
  ],
  'POST tag': ['tags.created', () => ({ slug_name: 'made', display_name: 'made', original_text: 'A tag.' })],
  'DELETE tag': ['tags.deleted', async () => ({ tag_id: await tag() })],
  'POST tag/recover': ['tags.undeleted', async () => ({ tag_id: await after('DELETE tag', 'tag_id', await tag()) })],
  'PUT tag/synonym': [
    'tags.synonyms',
    async () => ({ tag_id: await tag(), synonym_tag_list: [{ slug_name: 'alias' }] }),
  ],
  'POST tag/merge': ['tags.merged', async () => ({ source_tag_id: await tag(), target_tag_id: await tag() })],
  'PUT revisions/audit': [
    'review.edit_rejected',
    async () => {
      await member.call('PUT question', editOf(await ask(site.admin), { content: 'Suggested.' }));
      return {
        id: (await site.admin.call('GET revisions/unreviewed', {})).list[0].unreviewed_info.id,
        operation: 'reject',
      };
    },
  ],
  'PUT report/review': [
    'review.flag_upheld posts.deleted',
    async () => ({ flag_id: await flag(site, member, await ask(member)), operation_type: 'delete_post' }),
  ],
  'PUT admin/report': [
    'review.flag_dismissed',
    async () => ({ id: await flag(site, member, await ask(member)), flagged_type: 72 }),
  ],
  'PUT review/pending/post': [
    'review.post_approved',
    async () => ({ ...(await heldItem(site.admin, await ask(member, { content: 'HOLD' }))), status: 'approve' }),
  ],
  'PUT report/review/user': [
    'review.flag_upheld users.suspended',
    async () => {
      await member.call('POST report/user', { user_id: await someone(), report_type: 57 });
      return { ...(await site.admin.call('GET report/unreviewed/user', {})).list[0], operation_type: 'suspend_user' };
    },
  ],
  'DELETE user/spammer': ['review.spammer_removed users.deleted', async () => ({ user_id: await someone() })],
  'POST admin/user': [
    'users.added',
    () => ({ display_name: 'one', email: 'one@example.org', password: ADMIN.password }),
  ],
  'POST admin/users': ['users.added', () => ({ users: `two, two@example.org, ${ADMIN.password}` })],
  'PUT admin/user/password': ['users.password', async () => ({ user_id: await someone(), password: 'hush-hush' })],
  'PUT admin/user/profile': [
    'users.edited',
    async () => ({ user_id: await someone(), display_name: 'Edited', email: 'edited@example.org' }),
  ],
  'POST admin/users/preview': ['', () => ({ users: `four, four@example.org, ${ADMIN.password}` })],
  'POST admin/users/batch': ['users.added', () => ({ users: `three, three@example.org, ${ADMIN.password}` })],
  'PUT admin/question/status': ['posts.closed', async () => ({ question_id: await question(), status: 'closed' })],
  'PUT admin/answer/status': [
    'posts.deleted',
    async () => ({ answer_id: (await answer(member, await ask(member))).id, status: 'deleted' }),
  ],
  'POST admin/jobs/retry': ['settings.jobs_retried', () => undefined],
  'PUT admin/siteinfo/interface': ['settings.changed', () => ({ time_zone: 'Asia/Tokyo' })],
  'PUT admin/siteinfo/branding': ['settings.changed', () => ({ logo: `${site.url}/logo.png` })],
  'PUT admin/siteinfo/theme': ['settings.changed', () => ({ color_scheme: 'dark' })],
  'PUT admin/siteinfo/custom-css-html': ['settings.changed', () => ({ custom_css: 'a {}' })],
  'PUT admin/siteinfo/legal': ['settings.changed', () => ({ terms_of_service_original_text: 'Terms.' })],
  'PUT admin/setting/maintenance': [
    'settings.changed',
    async () => (await site.admin.call('PUT admin/setting/maintenance', { enabled: true }), { enabled: false }),
  ],
  'PUT admin/user/role': ['users.role', async () => ({ user_id: await someone(), role_id: 3 })],
  'PUT admin/user/status': ['users.inactive', async () => ({ user_id: await someone(), status: 'inactive' })],
  'GET admin/user/activation': ['users.link_shown', async () => ({ user_id: await newcomer() })],
  'POST admin/user/activation': ['users.link_sent', async () => ({ user_id: await newcomer() })],
  'PUT admin/siteinfo/login': ['settings.changed', () => ({ approve_new_members: true })],
  'PUT review/pending/user': [
    'users.approved',
    async () => (
      await newcomer(),
      { ...(await site.admin.call('GET review/pending/user/page', {})).list[0], status: 'approve' }
    ),
  ],
  'PUT admin/siteinfo/general': ['settings.changed', () => ({ name: 'Renamed' })],
  'PUT admin/siteinfo/users': ['settings.changed', () => ({ allow_update_bio: false })],
  'PUT admin/siteinfo/write': [
    'settings.changed tags.reserved',
    () => ({ restrict_answer: false, reserved_tags: [{ slug_name: 'made' }] }),
  ],
  'PUT admin/siteinfo/seo': ['settings.changed', () => ({ permalink: 2 })],
  'PUT admin/setting/limits': ['settings.changed', () => ({ posts: 31 })],
  'PUT admin/setting/smtp': ['settings.changed', () => ({ smtp_password: 'hush-hush' })],
  'PUT admin/setting/privileges': ['settings.changed', () => ({ level: 1 })],
  'PUT admin/badge/status': ['settings.badge_inactive', () => ({ id: shortId('badge', 1), status: 'inactive' })],
  'POST admin/plugin/install': [
    'plugins.installed',
    async () => ({ url: `${(await serve({ '/a.tgz': version('1.0.0') })).url}/a.tgz` }),
  ],
  'PUT admin/plugin/status': ['plugins.enabled', () => ({ ...plugin, enabled: true })],
  'PUT admin/plugin/config': ['plugins.configured', () => ({ ...plugin, config_fields: { key: 'hush-hush' } })],
  'PUT admin/plugin/quotas': ['plugins.quotas_set', () => ({ ...plugin, documents: 5, jobs: 5, megabytes: 5 })],
  'PUT admin/plugin/guards': ['plugins.guards_set', () => ({ ...plugin, deadline_ms: 500, on_failure: 'refuse' })],
  'PUT admin/plugin/order': ['plugins.ordered', () => ({ slug_names: ['logged'] })],
  'POST admin/plugin/rollback': ['plugins.rolled_back', async () => (await site.addPlugin(version('2.0.0')), plugin)],
  'DELETE admin/plugin': ['plugins.removed', () => plugin],
  'POST admin/group': ['groups.created', () => ({ name: 'Logged' })],
  'PUT admin/group': ['groups.changed', async () => ({ id: (await newGroup(site)).id, joining: 'open' })],
  'PUT admin/group/members': [
    'groups.member_added',
    async () => ({ group_id: (await newGroup(site)).id, add: [member.id] }),
  ],
  'DELETE admin/group': ['groups.deleted', () => newGroup(site)],
  'POST admin/join-invites': ['users.invite_sent', () => ({ pasted: 'invited@example.org' })],
  'POST admin/join-invite/link': ['users.invite_link_made', () => ({ max_uses: 1 })],
  'PUT admin/join-invite': ['users.invite_link_renewed', invite],
  'DELETE admin/join-invite': ['users.invite_revoked', invite],
  'POST admin/space': ['spaces.created', () => ({ slug: 'logged', name: 'Logged' })],
  'PUT admin/space': ['spaces.changed', async () => ({ id: (await newSpace(site, [])).id, name: 'Renamed' })],
  'DELETE admin/space': ['spaces.deleted', () => newSpace(site, [])],
  'PUT question/space': ['posts.moved', async () => ({ id: await question(), space: 'logged' })],
  'PUT question/kind': ['posts.made_article', async () => ({ id: await question(), is_article: true })],
  'PUT admin/setting/security': ['settings.changed', () => ({ passkey_login: 'never' })],
  'DELETE admin/user/sessions': ['users.logged_out', async () => ({ user_id: await someone() })],
  'DELETE admin/user/second-factors': [
    'users.factors_reset',
    async () => {
      const owner = await site.addMember();
      await addApp(site, owner);
      return { user_id: owner.id };
    },
  ],
  'POST admin/user/archive': ['users.archive', () => ({ user_id: member.id })],
  'POST admin/user/erase': ['users.erased', async () => ({ user_id: await someone() })],
  'POST admin/user/merge/preview': ['', async () => ({ user_id: await someone(), into_user_id: await someone() })],
  'POST admin/user/merge': [
    'users.merged users.merged_into',
    async () => ({ user_id: await someone(), into_user_id: await someone() }),
  ],
  'POST admin/users/addresses/preview': ['', () => ({ pasted: 'Ann, ann@example.org' })],
  'POST admin/users/addresses': [
    'users.address_given',
    async () => {
      const id = await someone();
      await runSql(site, `UPDATE users SET email = NULL, email_key = NULL WHERE id = ${id}`);
      return { addresses: [{ user_id: id, email: 'given@example.org' }] };
    },
  ],
  'POST redaction/preview': ['', async () => ({ object_id: await question(), text: 'The body' })],
  'POST redaction': ['posts.redacted', async () => ({ object_id: await question(), text: 'The body' })],
  'POST redaction/revision': [
    'posts.revision_redacted',
    async () => {
      const asked = await ask(member);
      await member.call('PUT question', editOf(asked, { content: 'Another text.' }));
      return { revision_id: (await member.call('GET revisions', { object_id: asked.id }))[1].id };
    },
  ],
  'POST redaction/purge': ['posts.purged', async () => ({ object_id: await question('DELETE question') })],
  'POST admin/import': ['settings.import_uploaded', () => ({ name: 'site.jsonl', bytes: ARCHIVE.length })],
  'POST admin/import/piece': ['', async () => ({ ...(await importWhen('uploading')), offset: '0' })],
  'POST admin/import/check': ['settings.import_checked', () => importWhen('ready')],
  // Without its file it fails, and so logs nothing later.
  'POST admin/import/start': [
    'settings.import_confirmed',
    () => importWhen('ready').finally(() => rm(`${site.dataDir}/imports`, { recursive: true })),
  ],
  'DELETE admin/import': ['settings.import_discarded', () => importWhen('failed')],
  'POST admin/backup': ['settings.backup_made', () => undefined],
  'POST admin/backup/link': ['settings.backup_downloaded', newestBackup],
  'DELETE admin/backup': ['settings.backup_deleted', newestBackup],
  'PUT admin/setting/backups': ['settings.changed', () => ({ keep: 3 })],
  'PUT admin/plugin/catalogue': [
    'settings.changed',
    async () => ({ url: (await serve({ '/': '{"plugins":[]}' })).url }),
  ],
};

test('every call with which staff change something has a case here', () => {
  const changing = Object.entries(CALLS).filter(
    ([name, { access }]) => ['moderator', 'staff', 'admin'].includes(access) && !name.startsWith('GET'),
  );
  expect(changing.map(([name]) => name).filter((name) => !DEEDS[name])).toEqual([]);
});

test.each(Object.entries(DEEDS))('%s is logged', async (name, [actions, inputFor]) => {
  const input = await inputFor();
  const logged = await loggedBy(async () => {
    const reply = await (name.endsWith('/piece')
      ? site.admin.upload(name, ARCHIVE, input)
      : site.admin.call(name, input));
    if (name.endsWith('/batch'))
      await eventually(async () => expect((await site.admin.call('GET admin/users/batch', reply)).status).toBe('done'));
  });
  expect(logged.map(({ action }) => action).join(' ')).toBe(actions);
  for (const entry of logged)
    expect(entry).toMatchObject({ actor: { id: site.admin.id }, action_name: expect.stringMatching(/^[A-Z][^.{]+$/) });
});

test('an entry says whom it concerned and what changed, and holds no secret', async () => {
  const asked = await ask(member, { title: 'As it was called' });
  const logged = await loggedBy(async () => {
    await site.admin.call('PUT question/status', { id: asked.id, close_type: 59, close_msg: 'Off topic' });
    await site.admin.call('PUT admin/siteinfo/general', { name: 'Again' });
  });
  expect(logged).toMatchObject([
    {
      action_name: 'Closed a question',
      user: { id: member.id },
      post: { question_id: asked.id },
      label: 'As it was called',
      detail: 'Off topic',
    },
    { label: 'general', detail: 'name: “Renamed” → “Again”' },
  ]);
  expect(JSON.stringify(await log())).not.toContain('hush-hush');
});

test('values are worded for the reader', async () => {
  const { id } = await site.addMember();
  const logged = await loggedBy(async () => {
    await site.admin.call('PUT admin/siteinfo/general', {
      description: 'Say "a → b",\nor C:\\temp & go',
      check_update: false,
    });
    await site.admin.call('PUT admin/siteinfo/login', { allow_email_domains: ['a.example', 'b.example'] });
    await site.admin.call('PUT admin/siteinfo/theme', {
      theme_config: { default: { navbar_style: 'colored', primary_color: '#112233' } },
    });
    await site.admin.call('PUT admin/user/role', { user_id: id, role_id: 3 });
    await site.admin.call('PUT admin/setting/privileges', {
      level: 99,
      custom_privileges: [{ key: 'rank.tag.add', value: 7 }],
    });
  });
  await site.admin.call('PUT admin/siteinfo/login', { allow_email_domains: [] });
  await site.admin.call('PUT admin/setting/privileges', { level: 1 });
  expect(logged.map(({ detail }) => detail)).toEqual([
    expect.stringMatching(/^description: \(empty\) → “Say "a → b", or C:\\temp & go”\ncheck_update: on → off$/),
    'allow_email_domains: (empty) → “a.example”, “b.example”',
    expect.stringMatching(/^theme_config.default.primary_color: “#\w+” → “#112233”$/),
    'User → Moderator',
    expect.stringMatching(/^level: Level \d.* → Custom[^]*\nCreate .*tag.*: .* → 7$/m),
  ]);
});

test('of privileges, only the thresholds in force that changed are logged, with their old values', async () => {
  const put = (level, custom_privileges) =>
    site.admin.call('PUT admin/setting/privileges', { level, custom_privileges });
  await put(2);
  const shown = (await site.admin.call('GET admin/setting/privileges')).options[1].privileges;
  const typed = (value) => shown.map((one) => (one.key === 'rank.tag.edit' ? { ...one, value } : one));
  const logged = await loggedBy(async () => {
    await put(99, typed(60));
    await put(99, typed(70));
  });
  await put(1);
  expect(logged.map(({ changes }) => changes)).toEqual([
    [
      { key: 'level', before: 2, after: 99 },
      { key: 'tag.edit', before: 50, after: 60 },
    ],
    [{ key: 'tag.edit', before: 60, after: 70 }],
  ]);
  expect(logged[1].detail).toBe(`${shown.find(({ key }) => key === 'rank.tag.edit').label}: 60 → 70`);
});

test('what members do, what staff do to their own posts, and what fails or changes nothing is not logged', async () => {
  const logged = await loggedBy(async () => {
    for (const author of [member, site.admin]) await author.call('DELETE question', { id: (await ask(author)).id });
    await site.admin.attempt('PUT question/status', { id: await question(), close_type: 59 });
    await site.admin.call('PUT admin/siteinfo/general', { name: 'Again' });
  });
  expect(logged).toEqual([]);
});

test('the command line is logged without an actor, and the filters combine', async () => {
  expect(await loggedBy(() => site.run('plugin', 'disable', 'word-reviewer'))).toMatchObject([
    { action: 'plugins.disabled', actor: null, label: 'word-reviewer' },
  ]);
  const moderator = await site.addMember('moderator');
  await moderator.call('DELETE question', { id: await question() });
  const counts = [{ area: 'posts', user: `@${member.username}`, in_days: 1 }, { area: 'users' }, { user: 'nobody' }];
  for (const [index, filters] of counts.entries())
    expect(await log({ actor: moderator.username, ...filters })).toHaveLength(index === 0 ? 1 : 0);

  advanceClock(site, 2 * DAY);
  expect([(await log({ in_days: 1 })).length, (await log({ in_days: 3, actor: moderator.username })).length]).toEqual([
    0, 1,
  ]);
});
