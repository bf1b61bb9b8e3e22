// SQLite only: it is about bytes on the wire.
import { randomBytes } from 'node:crypto';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { answer, ask, newSite } from '#test/sites';

let site, question;

beforeAll(async () => {
  site = await newSite();
  question = await ask(site.admin, { title: 'Größe, 大小', content: 'Is it 😕 large?' });
  await site.admin.call('PUT admin/siteinfo/custom-css-html', {
    custom_footer: '<script>1</script><script>2</script>',
  });
});

/** As it is sent, which `fetch` would not show. */
async function download(path, accepted?) {
  const headers = accepted ? { 'Accept-Encoding': accepted } : {};
  const response = await new Promise((resolve) => get(site.url + path, { headers }, resolve));
  const sent = await buffer(response);
  // zlib checks the length and the checksum.
  const text = String(response.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent);
  return { ...response.headers, sent, text };
}

test('a page is compressed, cached or not, and each reply has a nonce of its own', async () => {
  const path = `/questions/${question.id}/${question.url_title}`;
  const replies = [await download(path, 'gzip, br'), await download(path, 'gzip'), await download(path)];
  const nonces = replies.map((reply) => /'nonce-(.*?)'/.exec(reply['content-security-policy'])[1]);
  expect(replies.map((reply) => reply['content-encoding'])).toEqual(['gzip', 'gzip', undefined]);
  expect(new Set(nonces).size).toBe(3);
  expect(new Set(replies.map(({ text }, index) => text.replaceAll(nonces[index], ''))).size).toBe(1);
  expect(replies[0].text).toContain('Größe, 大小');
  expect(replies[0].sent.length).toBeLessThan(replies[2].sent.length / 3);
});

test.each([
  ['/answer/api/v1/siteinfo', 'gzip', 'gzip'],
  ['/answer/api/v1/siteinfo', '*', 'gzip'],
  ['/answer/api/v1/siteinfo', 'gzip;q=0, br', undefined],
  ['/answer/api/v1/user/info', 'gzip', undefined],
  ['/openapi.json', 'gzip', 'gzip'],
])('%s, for a client that accepts %s, is sent as %s', async (path, accepted, encoding) => {
  const [reply, plain] = [await download(path, accepted), await download(path)];
  expect([reply['content-encoding'], reply.text]).toEqual([encoding, plain.text]);
  if (encoding) expect([reply.vary, plain.vary]).toEqual(['Accept-Encoding', 'Accept-Encoding']);
});

test('a reply of many hundred kilobytes arrives whole', async () => {
  const texts = Array.from({ length: 6 }, () => randomBytes(24_000).toString('hex'));
  for (const text of texts) await answer(await site.addMember(), question, text);
  const reply = await download(`/answer/api/v1/answer/page?question_id=${question.id}`, 'gzip');
  expect([reply['content-encoding'], JSON.parse(reply.text).data.list.map(({ content }) => content)]).toEqual([
    'gzip',
    texts,
  ]);
});
