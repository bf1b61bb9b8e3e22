import fc from 'fast-check';
import { mergeText } from './merge-text';

const RUNS = { seed: 20261230, numRuns: 3000 };

const BLOCK = '```\nnpm ci\nnpm test\n```';
const POST = `First:\n\n${BLOCK}\n\nSecond:\n\n${BLOCK}`;
const inSecond = (line) => `First:\n\n${BLOCK}\n\nSecond:\n\n${BLOCK.replace('npm test', line)}`;

test.each([
  ['a paragraph at the top and one at the end', POST, `Hi.\n\n${POST}`, `${POST}\n\nBye.`, `Hi.\n\n${POST}\n\nBye.`],
  ['one line of the second of two equal blocks', POST, inSecond('npm t'), inSecond('jest'), undefined],
  ['neighbouring list items', '- a\n- b\n- c', '- A\n- b\n- c', '- a\n- B\n- c', '- A\n- B\n- c'],
  ['a changed item and a new one after it', '- a\n- b', '- A\n- b', '- a\n- new\n- b', '- A\n- new\n- b'],
  ['a changed line and the same line removed', 'a\nb\nc', 'a\nB\nc', 'a\nc', undefined],
  ['different lines added at one place', 'a', 'a\nmine', 'a\ntheirs', undefined],
  ['a line added inside a passage that was removed', 'a\nb\nc\nd', 'a\nd', 'a\nb\nnew\nc\nd', undefined],
  ['one of three equal lines removed and one changed', 'x\nx\nx', 'x\nx', 'x\ny\nx', undefined],
  [
    'a paragraph after one that the other has moved down',
    'Install it.\n\nBack up.\n\nThanks!',
    'Install it.\n\nStop the server.\n\nBack up.\n\nThanks!\n\nBye.',
    'Install it.\n\nBack up.\n\nNow drop the tables.\n\nThanks!',
    'Install it.\n\nStop the server.\n\nBack up.\n\nNow drop the tables.\n\nThanks!\n\nBye.',
  ],
  [
    'a new paragraph before a corrected one, and another after it',
    'Intro.\n\nIt fails with teh error.',
    'Intro.\n\nMiddle.\n\nIt fails with the error.',
    'Intro.\n\nIt fails with teh error.\n\nEnd.',
    'Intro.\n\nMiddle.\n\nIt fails with the error.\n\nEnd.',
  ],
  ['a text that was stored with CRLF', 'a\r\nb\r\nc', 'A\nb\nc', 'a\r\nb\r\nC', 'A\nb\nC'],
])('%s', (_name, base, mine, theirs, merged) => {
  expect(mergeText(base, mine, theirs)).toBe(merged);
  expect(mergeText(base, theirs, mine)).toBe(merged);
});

/** Few different lines, so that most of them repeat, each with who edits it. */
const repetitive = fc.array(
  fc.record({ text: fc.constantFrom('', '```', '- item', '}'), by: fc.constantFrom('', '', 'mine', 'theirs') }),
  { minLength: 1, maxLength: 30, size: 'max' },
);
const editedBy = (lines, ...editors) =>
  lines.map(({ text, by }, index) => (editors.includes(by) ? `${by} ${index}` : text)).join('\n');

test('edits of different lines both survive in place, and no other line changes', () => {
  const property = fc.property(repetitive, (lines) => {
    expect(mergeText(editedBy(lines), editedBy(lines, 'mine'), editedBy(lines, 'theirs'))).toBe(
      editedBy(lines, 'mine', 'theirs'),
    );
  });
  fc.assert(property, RUNS);
});

test('edits of the same line always clash', () => {
  const property = fc.property(repetitive, fc.nat(), (lines, pick) => {
    const alsoBy = (by) => editedBy(lines.with(pick % lines.length, { by }), by);
    expect(mergeText(editedBy(lines), alsoBy('mine'), alsoBy('theirs'))).toBeUndefined();
  });
  fc.assert(property, RUNS);
});

const CHANGES = {
  change: (line) => [`${line} changed`],
  remove: () => [],
  add: (line) => [line, `after ${line}`, `further after ${line}`],
};

test('paragraphs may be changed, removed and added to, by different people', () => {
  const paragraph = fc.record({
    change: fc.constantFrom(...Object.keys(CHANGES)),
    by: fc.constantFrom('', 'mine', 'theirs'),
  });
  const property = fc.property(fc.array(paragraph, { minLength: 1 }), (paragraphs) => {
    const textBy = (...editors) =>
      paragraphs
        .flatMap(({ change, by }, index) => [
          ...(editors.includes(by) ? CHANGES[change](`line ${index}`) : [`line ${index}`]),
          `end of ${index}`,
          '',
        ])
        .join('\n');
    expect(mergeText(textBy(), textBy('mine'), textBy('theirs'))).toBe(textBy('mine', 'theirs'));
  });
  fc.assert(property, RUNS);
});

test('whatever is combined has each paragraph once, and in the order in which each editor left them', () => {
  const editor = fc.constantFrom('', '', 'mine', 'theirs');
  const paragraph = fc.record({ addedBy: editor, by: editor, isRemoved: fc.boolean() });
  let combined = 0;
  const property = fc.property(fc.array(paragraph, { minLength: 1, maxLength: 8 }), (paragraphs) => {
    const wording = (index) => String.fromCharCode(97 + index).repeat(12);
    const versionBy = (...editors) => [
      'Title',
      ...paragraphs.flatMap(({ addedBy, by, isRemoved }, index) => [
        ...(editors.includes(addedBy) ? [wording(index).toUpperCase()] : []),
        ...(editors.includes(by) ? (isRemoved ? [] : [`${wording(index)} fixed`]) : [wording(index)]),
      ]),
    ];
    const versions = [versionBy(), versionBy('mine'), versionBy('theirs')];
    // A spare blank line may remain, which Markdown ignores.
    const merged = mergeText(...versions.map((version) => version.join('\n\n')))
      ?.trimEnd()
      .split(/\n{2,}/);
    if (!merged) return;
    combined += 1;
    expect(merged.toSorted()).toEqual(versionBy('mine', 'theirs').toSorted());
    const names = merged.map((text) => text[0]);
    for (const version of versions) {
      const order = version.map((text) => text[0]).filter((name) => names.includes(name));
      expect(names.filter((name) => order.includes(name))).toEqual(order);
    }
  });
  fc.assert(property, RUNS);
  expect(combined).toBeGreaterThan(0.8 * RUNS.numRuns);
});

test('an edit too large to compare line by line is still merged with one outside it', () => {
  const lines = (word) => Array.from({ length: 5000 }, (_, index) => `${word} ${index}`).join('\n');
  const base = `Top\n\n${lines('old')}`;
  expect(mergeText(base, `Top\n\n${lines('new')}`, base.replace('Top', 'Title'))).toBe(`Title\n\n${lines('new')}`);
  expect(mergeText(base, `Top\n\n${lines('new')}`, base.replace('old 77\n', 'odd\n'))).toBeUndefined();
});
