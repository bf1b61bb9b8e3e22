import { eventually } from '@askloom/sdk/testing';
import fc from 'fast-check';
import { answer, ask, newSite, OPEN_SITE, searchIds, untilFound } from '#test/sites';
import { newSpace } from '#test/spaces';
import { plainWordsOf, wordingOf, wordsIn } from './text/words';

const TEXTS = {
  identifier: 'The page calls fetchInvoiceTotals twice.',
  prose: 'Invoice totals: the totals of an invoice are the invoice totals.',
  constant: 'Raise MAX\\_POOL\\_SIZE for utf8mb4.',
  version: 'It broke with v18.2.0 under python3.11.',
  otherVersion: 'It works with 2.18 and 18.20.1.',
  standard: 'Lambdas need C++17.',
  java: 'Sorting arrays in Java.',
  script: 'Sorting arrays in JavaScript.',
  mail: 'Send an e-mail through Kubernetes.',
  russian: 'Как исправить эту ошибку с ёлкой?',
  arabic: 'أين إعدادات الطابعة؟',
  persian: 'چاپ نمی\u200cشود',
  greek: 'Πολλά σφάλματα',
  german: 'Ein Buch über Häuser',
  chinese: '这里支持中文搜索吗',
  thai: 'ตั้งค่าเครื่องพิมพ์ไม่ได้',
  running: 'The wallaby was hopping.',
};

const posts = {};
let site;

const found = async (q, client = site.visitor) =>
  (await searchIds(client, q)).map((id) => Object.keys(posts).find((name) => posts[name].id === id));

async function marked(q) {
  const [{ object }] = (await site.visitor.call('GET search', { q })).list;
  return object.excerpt_marks.map(([start, end]) => object.excerpt.slice(start, end));
}

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  for (const [name, content] of Object.entries(TEXTS)) posts[name] = await ask(site.admin, { content });
  await newSpace(site, [], { slug: 'closed' });
  posts.restricted = await ask(site.admin, { content: 'A pangolin can hop, says the wallabi.', space: 'closed' });
  posts.unlisted = await ask(site.admin, { content: 'An axolotl.' });
  await site.admin.call('PUT question/operation', { id: posts.unlisted.id, operation: 'hide' });
  posts.answer = await answer(site.admin, posts.script, 'Sorting takes a comparator, unlike in Perl.');
  await untilFound(site.visitor, 'comparator', posts.answer);
});

test.each([
  ['InvoiceTotals', ['identifier', 'prose']],
  ['invoice_totals', ['identifier', 'prose']],
  ['invoicetotals', ['identifier']],
  ['fetch', ['identifier']],
  ['pool', ['constant']],
  ['maxPoolSize', ['constant']],
  ['"max pool size"', ['constant']],
  ['fetchInvoiceTotals: "acme"', ['identifier']],
  ['File "/srv/acme.py", lineno 97, utf8mb4', ['constant']],
  ['utf8mb4 "acme"', []],
  ['utf8', ['constant']],
  ['18.2', ['version']],
  ['18.2.0', ['version']],
  ['3.11', ['version']],
  ['c++', ['standard']],
  ['c', []],
  ['java', ['java', 'script']],
  ['email', ['mail']],
  ['ошибка', ['russian']],
  ['елка', ['russian']],
  ['اعدادات', ['arabic']],
  ['الإعدادات', ['arabic']],
  ['طابعه', ['arabic']],
  ['نمی شود', ['persian']],
  ['نمیشود', ['persian']],
  ['ΣΦΑΛΜΑ', ['greek']],
  ['uber', ['german']],
  ['怎么用中文搜索', ['chinese']],
  ['"搜索中文"', []],
  ['เครื่องพิมพ์', ['thai']],
  ['arrays -java', ['script']],
  ['sorting -array', []],
  ['sorting -javascript', ['java']],
  ['comparator -"arrays in javascript"', []],
  ['comparator -"javascript in arrays"', ['answer']],
  ['is:answer -comparator [support]', []],
])('%s finds %j', async (q, expected) => {
  expect(await found(q)).toEqual(expected);
});

test.each([
  ['InvoiceTotals', ['InvoiceTotals']],
  ['why does the page call it', ['page', 'calls']],
  ['18.2', ['v18.2']],
  ['ошибка', ['ошибку']],
  ['中文搜索', ['中文搜索']],
  ['"an e-mail"', ['an e-mail']],
  ['kubern', ['Kubernetes']],
  ['kubern*', ['Kubernetes']],
  ['kuberentes', ['Kubernetes']],
])('%s marks %j', async (q, expected) => {
  expect(await marked(q)).toEqual(expected);
});

const corrected = async (q, client = site.visitor) => (await client.call('GET search', { q })).corrections ?? [];

test('a misspelt word is replaced by a near one, unless it is quoted', async () => {
  expect(await corrected('send Kuberentes')).toEqual([{ typed: 'Kuberentes', word: 'kubernetes' }]);
  expect(await corrected('Häsuer')).toEqual([{ typed: 'Häsuer', word: 'häuser' }]);
  expect(await corrected('ашибку')).toEqual([]);
  expect(await found('"kuberentes"')).toEqual([]);
  expect(await corrected('how to send through "kuberentes"')).toEqual([]);
});

test('no word is offered that only hidden posts have', async () => {
  expect(await corrected('pangolim', site.admin)).toEqual([{ typed: 'pangolim', word: 'pangolin' }]);
  // The stem of a word in an open post, too, must not vouch for a hidden one.
  for (const q of ['send pangolim', 'send axolotel', 'send hoop']) expect(await corrected(q)).toEqual([]);
  expect(await corrected('wallabu')).toEqual([{ typed: 'wallabu', word: 'wallaby' }]);
});

test('the settings choose the languages of Latin text', async () => {
  expect(await found('Bücher')).toEqual([]);
  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'search-database',
    config_fields: { languages: ['de', 'en'] },
  });
  await eventually(async () => expect(await found('Bücher')).toEqual(['german']));
  expect(await found('hops')).toEqual(['running']);
});

test('a text in ASCII is split like any other', () => {
  const part = fc.constantFrom('a', 'B', '1', '.', '_', '\\', '+', '++', '#', "'s", ' ', '-');
  fc.assert(
    fc.property(fc.array(part, { maxLength: 20 }), (parts) => {
      const text = parts.join('');
      expect([...wordsIn(text)]).toEqual([...wordsIn(`${text} …`)]);
      expect(wordingOf(text)).toBe(` ${[...wordsIn(text)].flatMap(plainWordsOf).join(' ')} `);
    }),
  );
});
