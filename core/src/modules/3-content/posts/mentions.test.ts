import { eventually } from '@askloom/sdk/testing';
import { delivered, entries } from '#test/moderation';
import { answer, ask, comment, editOf, newSite, OPEN_SITE, reread, setThresholds, switchPlugin } from '#test/sites';

let site;
let author;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await setThresholds(site, { 'question.edit_without_review': 1000 });
  author = await site.addMember();
});

const rename = (member, username) => member.call('PUT user/info', { username });
const setStatus = ({ id }, status) => site.admin.call('PUT admin/user/status', { user_id: id, status });

async function memberNamed(username) {
  const member = await site.addMember();
  await rename(member, username);
  return member;
}

/** The first member takes another name, and a second one takes theirs. */
async function handOver(member, from, to) {
  await rename(member, to);
  return memberNamed(from);
}

const link = (name) => `<a class="mention" href="/users/${name}">@${name}</a>`;
const htmlOf = async (question) => (await reread(site.visitor, question)).html;
const becomes = (question, html) => eventually(async () => expect(await htmlOf(question)).toContain(html));
const revisionsOf = ({ id }) => author.call('GET revisions', { object_id: id });

test('a mention follows a new name in every kind of text, while the Markdown stays as it was typed', async () => {
  const carol = await memberNamed('carol');
  const text = 'Thanks, @Carol.';
  const question = await ask(author, { content: text });
  const reply = await answer(author, question, text);
  await comment(author, question, text);
  await author.call('PUT user/info', { bio: text });
  await site.admin.call('POST tag', { slug_name: 'thanks', display_name: 'Thanks', original_text: text });
  await revisionsOf(question);
  await handOver(carol, 'carol', 'caroline');

  await eventually(async () =>
    expect([
      await htmlOf(question),
      (await author.call('GET answer/info', { id: reply.id })).info.html,
      (await author.call('GET comment/page', { object_id: question.id })).list[0].parsed_text,
      (await author.call('GET user/info')).bio_html,
      (await author.call('GET tag', { name: 'thanks' })).parsed_text,
      (await revisionsOf(question))[0].content.html,
    ]).toEqual(Array(6).fill(`<p>Thanks, ${link('caroline')}.</p>\n`)),
  );
  expect((await reread(author, question)).content).toBe(text);
  expect((await ask(author, { content: 'Hello @carol' })).html).toContain(link('carol'));
});

test('an edit, a suggestion and a rollback keep it, and do not tell the new owner of the name', async () => {
  const [dave, helper] = [await memberNamed('dave'), await site.addMember()];
  const question = await ask(author, { content: 'Ask @dave or @stranger' });
  const remark = await comment(author, question, 'Ask @dave');
  await delivered(site);
  const newcomers = [await handOver(dave, 'dave', 'david'), await memberNamed('stranger')];

  expect(await author.call('POST post/render', { content: '@dave', object_id: question.id })).toContain(link('david'));
  await author.call('PUT question', editOf(question, { content: 'Ask @dave or @stranger, please' }));
  expect(await htmlOf(question)).toContain(`${link('david')} or @stranger, please`);
  await author.call('PUT comment', { comment_id: remark.comment_id, original_text: 'Do ask @dave' });
  expect((await author.call('GET comment/page', { object_id: question.id })).list[0].parsed_text).toContain(
    link('david'),
  );

  await helper.call('PUT question', editOf(question, { content: 'Just ask @dave' }));
  const [{ unreviewed_info: suggestion }] = (await site.admin.call('GET revisions/unreviewed', {})).list;
  await site.admin.call('PUT revisions/audit', { id: suggestion.id, operation: 'approve' });
  expect(await htmlOf(question)).toContain(`Just ask ${link('david')}`);

  await author.call('PUT question', editOf(question, { content: 'Ask nobody' }));
  await author.call('POST revisions/rollback', { revision_id: (await revisionsOf(question)).at(-1).id });
  expect(await htmlOf(question)).toContain(`${link('david')} or @stranger`);

  await delivered(site);
  for (const newcomer of newcomers) expect(await entries(newcomer)).toEqual([]);
});

test('it outlasts a change of render plugins, a renaming by an admin and a suspension, and a deletion unlinks it', async () => {
  const erin = await memberNamed('erin');
  const question = await ask(author, { content: '**Ask** @erin' });
  const { e_mail: email } = await erin.call('GET user/info');
  await site.admin.call('PUT admin/user/profile', { user_id: erin.id, username: 'erin2', display_name: 'Erin', email });
  await becomes(question, link('erin2'));
  await memberNamed('erin');

  await switchPlugin(site, 'render-markdown', false);
  await becomes(question, `**Ask** ${link('erin2')}`);
  await setStatus(erin, 'suspended');
  await switchPlugin(site, 'render-markdown', true);
  await becomes(question, `<strong>Ask</strong> ${link('erin2')}`);
  expect((await fetch(`${site.url}/users/erin2`)).status).toBe(200);

  await setStatus(erin, 'deleted');
  await becomes(question, '<strong>Ask</strong> @erin</p>');
});

test('a mention that is written out as a link follows its member too', async () => {
  const fay = await memberNamed('fay');
  const question = await ask(author, { content: 'Hi [@fay](/users/fay)' });
  await handOver(fay, 'fay', 'faye');
  await becomes(question, 'Hi <a href="/users/faye">@faye</a>');
  await setStatus(fay, 'deleted');
  await becomes(question, 'Hi @fay</p>');
});

test('mentions and ids end at full-width punctuation', async () => {
  await memberNamed('wei');
  const { id } = await ask(author);
  expect((await ask(author, { content: `请问@wei，（见#${id}）。` })).html).toBe(
    `<p>请问${link('wei')}，（见<a href="/questions/${id}">#${id}</a>）。</p>\n`,
  );
});

test('the same heading and footnote in two posts, a revision and a preview are targets of their own', async () => {
  const content =
    '[Jump](#Setup), [again](#setup-1), [中](#安装)[^1]\n\n## Setup\n\n## Setup\n\n## 安装！\n\n[^1]: Note';
  const question = await ask(author, { content });
  const texts = [
    question.html,
    (await answer(author, question, content)).html,
    (await revisionsOf(question))[0].content.html,
    await author.call('POST post/render', { content }),
  ];
  const idsIn = (html) => Array.from(html.matchAll(/ id="([^"]+)"/g), ([, id]) => id);
  for (const html of texts) {
    const targets = Array.from(html.matchAll(/href="#([^"]+)"/g), ([, id]) => decodeURIComponent(id));
    expect(targets.sort()).toEqual(idsIn(html).sort());
  }
  expect(new Set(texts.flatMap(idsIn)).size).toBe(4 * 5);
});

test('a link to a profile follows its member, and is plain text once they are deleted', async () => {
  const nora = await memberNamed('nora');
  const others = '[a](/users/settings) [b](https://example.org/users/nora) `/users/nora`';
  const question = await ask(author, { content: `[her](/users/nora/answers) ${site.url}/users/nora ${others}` });
  await handOver(nora, 'nora', 'eleanor');
  await becomes(question, '<a href="/users/eleanor/answers">her</a>');
  const html = await htmlOf(question);
  expect(html).toContain(`>${site.url}/users/eleanor</a>`);
  expect(html).toMatch(/"\/users\/settings".*"https:\/\/example.org\/users\/nora".*<code>\/users\/nora</);
  expect((await revisionsOf(question))[0].content.html).toContain('/users/eleanor/answers');
  expect(await entries(nora)).toEqual([]);

  await setStatus(nora, 'deleted');
  await becomes(question, '<p>her ');
});
