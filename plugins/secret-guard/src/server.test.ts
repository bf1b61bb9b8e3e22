import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { conformanceSuite } from '@askloom/sdk/testing';
import { answer, ask, comment, editOf, fieldError, newSite, OPEN_SITE, switchPlugin } from '#test/sites';
import { newTeam } from '#test/spaces';
import manifest from '../plugin.json';

const SECRET = randomBytes(18).toString('hex');
const TOKEN = `ghp_${SECRET}`;

let site, member;
const log = [];

const configure = (patterns) =>
  site.admin.attempt('PUT admin/plugin/config', { plugin_slug_name: manifest.slug_name, config_fields: { patterns } });
const asking = (more) => ({ title: 'Why a 401?', content: 'It fails.', tags: [{ slug_name: 'support' }], ...more });

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, env: { LOG_LEVEL: 'debug' }, onLog: (line) => log.push(line) });
  await switchPlugin(site, manifest.slug_name, true);
  member = await site.addMember();
});

test('with no settings, a token is refused under the field that holds it, and is stored nowhere', async () => {
  const question = await ask(member);
  const [reply, remark] = [await answer(member, question), await comment(member, question)];
  const space = await newTeam(site, member);
  const attempts = [
    ['title', 'POST question', asking({ title: `Is ${TOKEN} right?` })],
    ['content', 'POST question', asking({ content: TOKEN, space: space.slug })],
    ['tags', 'POST question', asking({ tags: [{ slug_name: 'new', original_text: TOKEN }] })],
    ['answer_content', 'POST question/answer', asking({ answer_content: TOKEN })],
    ['content', 'POST answer', { question_id: question.id, content: TOKEN }],
    ['original_text', 'POST comment', { object_id: question.id, original_text: TOKEN }],
    ['original_text', 'PUT comment', { comment_id: remark.comment_id, original_text: TOKEN }],
    ['content', 'PUT answer', { id: reply.id, content: TOKEN }],
    ['edit_summary', 'PUT question', editOf(question, { content: 'Changed.', edit_summary: `Removed ${TOKEN}` })],
    ['bio', 'PUT user/info', { bio: TOKEN }],
    ['avatar', 'PUT user/info', { avatar: { type: 'custom', custom: `https://example.org/a.png?t=${TOKEN}` } }],
    ['website', 'PUT user/info', { website: `https://${TOKEN}@example.org` }],
  ];
  for (const [field, call, input] of attempts)
    expect(await member.attempt(call, input)).toMatchObject(fieldError(field, 'GitHub token'));

  const files = readdirSync(site.dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const kept = [...files.map((file) => readFileSync(path.join(file.parentPath, file.name), 'latin1')), ...log].join();
  expect(kept).toContain(question.title);
  expect(kept).not.toContain(SECRET);
});

test('the refusal names the line and the kind, in the member’s language', async () => {
  const input = asking({ content: `I ran:\n\n    export TOKEN=${TOKEN}` });
  expect((await member.attempt('POST question', input)).msg).toMatch(/^Line 3 holds/);
  const inChinese = await member.attempt('POST question', input, { headers: { 'Accept-Language': 'zh-CN' } });
  expect(inChinese.msg).toMatch(/^第 3 行.*（GitHub 令牌）/);
});

test('the admin’s own patterns are checked when they are saved, and none can stall a post', async () => {
  for (const pattern of ['acme_[', 'x*'])
    expect((await configure([{ name: 'Acme key', pattern }])).data).toContainEqual(
      expect.objectContaining({ error_field: 'patterns.0.pattern' }),
    );
  await configure([
    { name: 'Slow', pattern: '(a+)+b' },
    { name: 'Acme key, $t(name)', pattern: ' (?i)acme_[0-9a-f]{8} ' },
    { name: 'Line', pattern: '^corp-\\d{6}$' },
    { name: 'Slashed', pattern: '/inc_\\d+/i' },
  ]);
  for (const [name, content] of [
    ['Line', 'My key:\r\ncorp-123456\r\nThanks'],
    ['Slashed', 'It is INC_123, I think'],
  ])
    expect(await member.attempt('POST question', asking({ content }))).toMatchObject(fieldError('content', name));
  expect(await member.attempt('POST question', asking({ content: 'ACME_12EF34CD' }))).toMatchObject(
    fieldError('content', '(Acme key, $t(name))'),
  );
  expect((await ask(member, { content: 'a'.repeat(60_000) })).status).toBe(1);
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
