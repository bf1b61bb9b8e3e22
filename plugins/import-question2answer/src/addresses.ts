// Question2Answer can write each address in several forms, and answers to all of them.
import type { ArchiveRecord } from '@askloom/sdk/server';

const CATEGORY_LEVELS = [4, 3, 2, 1].map((depth) => ['{a}', '{b}', '{c}', '{d}'].slice(0, depth));

/** A request's parts, the path of the address record that it means, and any further query. */
const REQUESTS: [parts: string[], to: string, query?: string][] = [
  [['{#question}', '**'], '/{post}', 'show={#post}'],
  [['{#question}', '**'], '/{question}'],
  [['blob'], '/blob/{id}', 'qa_blobid={id}'],
  [['image'], '/blob/{id}', 'qa_blobid={id}'],
  [['user', '{name}', '**'], '/user/{name}'],
  [['tag', '{name}', '**'], '/tag/{name}'],
  ...CATEGORY_LEVELS.flatMap((slugs) =>
    [['questions'], ['unanswered'], ['activity'], []].map((start): [string[], string] => [
      [...start, ...slugs],
      `/questions/${slugs.join('/')}`,
    ]),
  ),
];

function formsOf(parts: string[], query?: string): Set<string> {
  const request = parts.join('/');
  const numbered = parts.filter((part) => part !== '**').map((part, at) => `qa${at > 0 ? `_${at}` : ''}=${part}`);
  const queries = [numbered.join('&'), `qa=${request}`].map((start) => (query ? `${start}&${query}` : start));
  return new Set([
    ...['/', '/index.php'].flatMap((script) => queries.map((all) => `${script}?${all}`)),
    ...['/', '/index.php/'].map((script) => `${script}${request}${query ? `?${query}` : ''}`),
  ]);
}

export const ADDRESS_RULES = REQUESTS.flatMap(([parts, to, query]) =>
  [...formsOf(parts, query)].map((from): ArchiveRecord<'address_rule'> => ({ type: 'address_rule', from, to })),
);

/** The main one first. */
export function urlsOf(...given: (string | undefined)[]): string[] {
  const urls = given.flatMap((url) =>
    url && /^https?:/.test(url) && URL.canParse(url) ? url.replace(/\/+$/, '') : [],
  );
  return [...new Set(urls)];
}
