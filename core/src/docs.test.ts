// SQLite only: it reads files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { inRepository } from '#test/locales';

const PAGES = [
  ...['README.md', 'CONTRIBUTING.md', 'SECURITY.md'].map((name) => inRepository(name)),
  ...readdirSync(inRepository('docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => inRepository('docs', name)),
];

const proseOf = (file) => readFileSync(file, 'utf8').replace(/^ *(`{3,}).*?^ *\1$/gms, '');

const anchorsOf = (file) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const LINKS = PAGES.flatMap((page) =>
  Array.from(
    proseOf(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/]\((?!\w+:)([^)#]*)#?([^)]*)\)/g),
    ([, target, anchor]) => ({
      page,
      file: target ? path.resolve(path.dirname(page), target) : page,
      anchor,
    }),
  ),
);

test("the manual's links lead to files and headings that exist", () => {
  expect(LINKS.length).toBeGreaterThan(100);
  expect(
    LINKS.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([]);
});

test('every page and image of the manual is linked to', () => {
  const images = readdirSync(inRepository('docs/images')).map((name) => inRepository('docs/images', name));
  const linked = new Set([
    inRepository('README.md'),
    ...LINKS.flatMap(({ page, file }) => (file === page ? [] : file)),
  ]);
  expect([...PAGES, ...images].filter((file) => !linked.has(file))).toEqual([]);
});
