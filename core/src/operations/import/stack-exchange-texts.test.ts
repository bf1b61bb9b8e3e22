import { writeDump } from '#test/dumps';
import { newSite, reread } from '#test/sites';

const SOURCE = 'https://tea.example.org';
const ELSEWHERE = 'https://coffee.example.org/q/7/113';
const CODE = [
  'Inline `<a href="/about">`, and a fence:',
  '```html\n<a href="/q/1">\n\n<a href="/about">\n```',
  `    fetch('${SOURCE}/q/1');\n    checks[0](/word/);`,
  '<pre>\n[1]: /about\n</pre>',
  '- In a list\n\n        <a href="/about">',
].join('\n\n');

/** For each question, its HTML and the Markdown of its history, oldest first. */
const TEXTS = {
  Code: ['', [2, `${CODE}\n\n    Still [the list](/help), with [\`code\`](/about).`.replaceAll('\n', '\r\n')]],
  Titles: [
    `<a href="${ELSEWHERE}">this</a> <a href="${ELSEWHERE}">Why &quot;[x]&quot;?</a> <a href="${SOURCE}/q/1">Code</a>`,
    [2, `[this](${ELSEWHERE}), ${ELSEWHERE} and (${SOURCE}/q/1).\n\n  [1]: ${ELSEWHERE}`],
  ],
  'Rolled back': ['', [2, 'Good'], [5, 'Spoilt'], [8, 'Good again']],
  'Without text': ['<p>From the HTML</p>', [2, '']],
  Converted: ['<p><strike>Wrong</strike> right<br>\n###Notes</p>'],
};

let site, questions;

beforeAll(async () => {
  const entries = Object.entries(TEXTS);
  const dir = await writeDump({
    Users: [{ Id: -1, DisplayName: 'Community' }],
    Posts: entries.map(([Title, [Body]]) => ({ PostTypeId: 1, OwnerUserId: -1, Title, Body })),
    PostHistory: entries.flatMap(([, [, ...rows]], index) =>
      rows.map(([PostHistoryTypeId, Text], day) => ({
        PostId: index + 1,
        PostHistoryTypeId,
        Text,
        UserId: -1,
        CreationDate: `2019-01-0${day + 1}T00:00:00.000`,
      })),
    ),
  });
  site = await newSite();
  expect((await site.run('import', 'stack-exchange', dir, '--source-url', SOURCE)).stderr).toBe('');
  const { list } = await site.visitor.call('GET question/page', {});
  questions = Object.fromEntries(
    await Promise.all(list.map(async (item) => [item.title, await reread(site.visitor, item)])),
  );
});

test('addresses in code stay as they are, while the links around it are rewritten', () => {
  expect(questions.Code.content).toBe(
    `${CODE}\n\n    Still [the list](${SOURCE}/help), with [\`code\`](${SOURCE}/about).`,
  );
});

test('the bare address of a question keeps the title that it was shown with', () => {
  expect(questions.Titles.content).toBe(
    `[this](${ELSEWHERE}), [Why "\\[x\\]"?](${ELSEWHERE}) and ([Code](${site.url}/questions/${questions.Code.id})).\n\n  [1]: ${ELSEWHERE}`,
  );
});

test('a rollback can be the newest text, and the system user is an author like any other', async () => {
  const question = questions['Rolled back'];
  expect(question).toMatchObject({ content: 'Good again', user_info: { display_name: 'Community' } });
  const { timeline } = await site.admin.call('GET activity/timeline', { object_id: question.id });
  expect(timeline.map((event) => event.activity_type)).toEqual(['rollback', 'edited', 'asked']);
});

test('a history row without text leaves the post its HTML', () => {
  expect(questions['Without text'].content).toBe('From the HTML');
});

test('converted HTML keeps what was struck out, and gains no heading', () => {
  expect(questions.Converted.html).toMatch(/^<p><s>Wrong<\/s> right<br ?\/?>\s*###Notes<\/p>/);
});
