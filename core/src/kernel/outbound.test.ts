// SQLite only: no site is started.
import { serve } from '#test/web-server';
import { fetchOutside } from './outbound';

/** No name is really looked up, and a refused one is never connected to. */
const rules = (address, trusted = []) => ({
  trusted,
  maxBytes: 1000,
  timeoutMs: 5000,
  resolve: async () => [{ address, family: address.includes(':') ? 6 : 4 }],
});

test.each(['127.0.0.1', '::1', '::ffff:127.0.0.1', '0.0.0.0'])(
  'a name that leads to %s is refused',
  async (address) => {
    const { url, requests } = await serve({ '/': 'secret' });
    await expect(fetchOutside({ url: url.replace('127.0.0.1', 'innocent.example') }, rules(address))).rejects.toThrow(
      'private network',
    );
    expect(requests).toEqual([]);
  },
);

test('a configured origin may be private, and a redirect away from it may not', async () => {
  const other = await serve({ '/': 'secret' });
  const to = (location) => (_, response) => response.writeHead(302, { location }).end();
  const { url } = await serve({ '/here': to('/end'), '/end': 'reached', '/away': to(other.url), '/loop': to('/loop') });
  const get = (path) => fetchOutside({ url: url + path }, rules('127.0.0.1', [`${url}/any/path`]));

  expect((await get('/here')).body.toString()).toBe('reached');
  await expect(get('/away')).rejects.toThrow('private network');
  await expect(get('/loop')).rejects.toThrow('too many redirects');
  expect(other.requests).toEqual([]);
});

test('neither headers nor a body follow a redirect to another origin', async () => {
  const other = await serve({ '/': '' });
  const { url } = await serve({ '/': (_, response) => response.writeHead(307, { location: other.url }).end() });
  await fetchOutside({ url, headers: { Authorization: 'key' } }, rules('127.0.0.1', [url, other.url]));
  await expect(
    fetchOutside({ url, method: 'POST', body: 'secret' }, rules('127.0.0.1', [url, other.url])),
  ).rejects.toThrow('another origin');
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('a reply that is too large or never ends, and another scheme, are refused', async () => {
  const { url } = await serve({ '/large': 'x'.repeat(1001), '/slow': (_, response) => response.write('x') });
  const trusting = rules('127.0.0.1', [url]);
  await expect(fetchOutside({ url: `${url}/large` }, trusting)).rejects.toThrow('larger than');
  await expect(fetchOutside({ url: `${url}/slow` }, { ...trusting, timeoutMs: 100 })).rejects.toThrow(
    'no reply within',
  );
  await expect(fetchOutside({ url: 'ftp://files.example/a' }, trusting)).rejects.toThrow('must start with http');
});
