import { LIMITS } from '@askloom/sdk/contract';

const { max } = LIMITS.questionBody;
const filled = (unit: string, room: number = max): string => unit.repeat(Math.floor(room / unit.length));
const around = (open: string, close: string): string => {
  const times = Math.floor((max - 1) / (open.length + close.length));
  return `${open.repeat(times)}a${close.repeat(times)}`;
};

const REPEATED = [
  ...['[', '[a](', '[a](<b', '![[]()', '[](', '[^a', '^[', '[tag:', '*a ', '*a_ ', '**a*', '~~a', '`a``', '\\'],
  ...['> ', '- ', '- a\n', '1. a\n\n', '#a\n', '##a', '[a]: b\n', '[a]: <', '&#', '\t', '\n'],
  ...['<', '<a ', '<b>', '<div>', '<a href="', '<!--', '<!---->', '<hr>', '<![CDATA[', '<?', '</p>', '<table>'],
  ...['www.', 'www.a.b ', 'http://a', 'a@b.', 'a.', '@admin ', '#D1D1 ', '$', '$a', '$$\n', '${', '```js\na\n```\n'],
];

/** Texts of the greatest length that are known to be hard on parsers, by name. */
export const WORST_MARKDOWN: [name: string, markdown: string][] = [
  ...REPEATED.map((unit): [string, string] => [JSON.stringify(unit), `a\n\n${filled(unit, max - 4)}a`]),
  ['nested brackets', around('[', ']')],
  ['nested links', around('[', '](b)')],
  ['nested emphasis', around('*a **a ', ' a** a*')],
  ['nested elements', around('<b>', '</b>')],
  ['a sparse table', `${filled('|a', 8000)}\n${filled('|-', 8000)}\n${filled('a\n', max - 16_002)}`],
  ['a long address, used often', `[a]: /${filled('b', 30_000)}\n\n${filled('[a] ', 35_000)}`],
  ['a footnote, used often', `[^a]: b\n\n${filled('[^a]', 65_000)}`],
  ['many footnotes', filled('^[a]')],
  ...['cpp', 'csharp', 'typescript', 'markdown'].flatMap((language) =>
    ['a ', 'a<', 'aaaa'].map((unit): [string, string] => [
      `${language} code of "${unit}"`,
      filled(`\`\`\`${language}\n${filled(`${filled(unit, 1990)}\n`, 21_000)}\`\`\`\n`),
    ]),
  ),
];
