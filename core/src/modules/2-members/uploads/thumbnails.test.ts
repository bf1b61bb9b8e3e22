// SQLite only: thumbnails are files, and the queues are in memory.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { inside, probe } from '#test/archives';
import { advanceClock, DAY, newSite } from '#test/sites';
import { SIDES } from './thumbnails/sizes';

/** Keeps files in memory, notes each read, and makes it wait for `gate`. */
const SHELF = probe('shelf', {
  type: ['route', 'storage'],
  server: `storage: (Object.assign(globalThis, { files: new Map(), reads: [], gate: null }), {
    put: ({ path, base64 }) => void files.set(path, base64),
    get: async (path) => (reads.push(path), await gate, files.get(path) ?? null),
  })`,
});

let site;
let image;

beforeAll(async () => {
  site = await newSite();
  image = await sharp({ create: { width: 30, height: 20, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
});

const addImage = async () => (await site.admin.upload('POST file', image, { source: 'post' }, 'a.png')).data;
const pathOf = (url) => url.split('/uploads/')[1].split('?')[0];
const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const widthAt = async (url) => (await sharp(await bytesAt(url)).metadata()).width;
const storedFor = (url) =>
  readdirSync(`${site.dataDir}/thumbnails`).filter((name) => name.includes(path.basename(url)));

const onShelf = (code) => inside(site.visitor, 'shelf', code);
const takeReads = () => onShelf('reads.splice(0)');
const holdReads = () => onShelf('void (gate = new Promise((resolve) => (globalThis.release = resolve)))');
const releaseReads = () => onShelf('release()');
const untilReads = (count) => eventually(async () => expect(await onShelf('reads.length')).toBe(count));

/** A request on its own connection. `hangUp` resolves when the site has closed its end too. */
function request(url) {
  const socket = connect(site.port, '127.0.0.1');
  socket.write(`GET ${url.slice(site.url.length)} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
  const closed = once(socket, 'close');
  const reply = new Promise((resolve) => socket.on('data', (head) => resolve({ url, head: String(head) })));
  return { reply, hangUp: () => (socket.end(), closed) };
}

/** Sends one request more than there is room for. Its refusal shows that all the others have arrived. */
async function overfill(urls) {
  const requests = urls.map(request);
  const refused = await Promise.race(requests.map(({ reply }) => reply));
  expect(refused.head).toMatch(/^HTTP\/1.1 503 .*Retry-After: \d/s);
  return { refused: refused.url, hangUp: () => Promise.all(requests.map((one) => one.hangUp())) };
}

describe('in the data folder', () => {
  test('any size is rounded up to one of a few, each of which is stored and then needs no original', async () => {
    const url = await addImage();
    const widths = () => Promise.all([1, 48, 49, 64, 100, 200].map((side) => widthAt(`${url}?s=${side}`)));
    expect(await widths()).toEqual([48, 48, 64, 64, 128, 256]);
    expect(storedFor(url)).toHaveLength(4);

    rmSync(`${site.dataDir}/uploads/${pathOf(url)}`);
    expect(await widths()).toEqual([48, 48, 64, 64, 128, 256]);
    const { headers } = await fetch(`${url}?s=64`);
    expect([headers.get('content-type'), headers.get('cache-control')]).toEqual([
      'image/png',
      'public, max-age=31536000, immutable',
    ]);
    expect((await fetch(`${url}?s=512`)).status).toBe(404);
  });

  test('a stored thumbnail is guarded on a private site, and is not in a backup', async () => {
    const url = await addImage();
    await bytesAt(`${url}?s=64`);
    await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
    const { status } = await fetch(`${url}?s=64`, { redirect: 'manual' });
    await site.admin.call('PUT admin/siteinfo/login', { login_required: false });
    expect(status).toBe(302);

    await site.admin.call('POST admin/backup');
    const file = await eventually(async () => (await site.admin.call('GET admin/backups')).list[0].name);
    const names = String(execFileSync('tar', ['-tzf', `${site.dataDir}/backups/${file}`])).split('\n');
    expect(names.filter((name) => name.includes(path.basename(url)))).toEqual([`uploads/${pathOf(url)}`]);
  });

  test('on a full disk a thumbnail is served, is made only once, and leaves no part of a file', async () => {
    const url = await addImage();
    const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${site.pid}`, `--fsize=${bytes}:`]);
    limitFiles(10);
    expect(await widthAt(`${url}?s=64`).finally(() => limitFiles('unlimited'))).toBe(64);
    expect(storedFor(url)).toEqual([]);

    rmSync(`${site.dataDir}/uploads/${pathOf(url)}`);
    expect(await widthAt(`${url}?s=64`)).toBe(64);
  });

  test('an image of which no thumbnail can be made is served whole, and is not tried again', async () => {
    const url = await addImage();
    const file = `${site.dataDir}/uploads/${pathOf(url)}`;
    writeFileSync(file, image.subarray(0, 40));
    expect(await bytesAt(`${url}?s=64`)).toEqual(image.subarray(0, 40));

    writeFileSync(file, image);
    expect([await widthAt(`${url}?s=64`), await widthAt(`${url}?s=128`)]).toEqual([30, 30]);
  });
});

describe('with a storage plugin', () => {
  beforeAll(() => site.addPlugin(SHELF));
  beforeEach(takeReads);

  test('requests for one thumbnail share one read of the original, and later ones need none', async () => {
    const url = await addImage();
    const widths = await Promise.all([60, 61, 62, 63, 64].map((side) => widthAt(`${url}?s=${side}`)));
    expect([...widths, await widthAt(`${url}?s=64`)]).toEqual(Array(6).fill(64));
    expect([await takeReads(), storedFor(url).length]).toEqual([[pathOf(url)], 1]);
  });

  test('a full queue of thumbnails delays no upload, and those that nobody waits for are dropped', async () => {
    const [first, ...others] = await Promise.all(Array.from({ length: 16 }, addImage));
    const urls = others.flatMap((url) => SIDES.map((side) => `${url}?s=${side}`)).slice(0, 101);
    await holdReads();
    const running = widthAt(`${first}?s=48`);
    await untilReads(1);
    const { refused, hangUp } = await overfill(urls);

    const wanted = urls.find((url) => url !== refused);
    const patient = fetch(wanted);
    const last = await addImage();
    expect(last).toContain('/uploads/post/');
    await hangUp();
    await releaseReads();

    expect([await running, (await patient).status, await widthAt(`${last}?s=48`)]).toEqual([48, 200, 48]);
    expect(await takeReads()).toEqual([first, wanted, last].map(pathOf));
  });

  test('only a few uploads are read at once, and those that nobody waits for are dropped', async () => {
    const url = await addImage();
    await holdReads();
    const { hangUp } = await overfill(Array(109).fill(url));
    await untilReads(8);
    await hangUp();
    await releaseReads();

    expect(await widthAt(url)).toBe(30);
    expect(await takeReads()).toHaveLength(9);
  });

  test('large uploads are read one at a time, hold up no small one, and give their places back', async () => {
    await site.admin.call('PUT admin/siteinfo/write', { authorized_attachment_extensions: ['bin'] });
    const content = randomBytes(2 ** 20 + 1);
    const { data: large } = await site.admin.upload('POST file', content, { source: 'post_attachment' }, 'a.bin');
    const small = await addImage();
    await holdReads();
    const downloads = Promise.all(Array.from({ length: 10 }, () => bytesAt(large)));
    await untilReads(1);
    const width = widthAt(small);
    await eventually(async () => expect(await onShelf('reads')).toEqual([large, small].map(pathOf)));
    await releaseReads();

    expect(await width).toBe(30);
    expect((await downloads).map((one) => one.equals(content))).toEqual(Array(10).fill(true));
  });
});

test('a thumbnail is removed after 30 days, and made again when it is asked for', async () => {
  const [url, other] = [await addImage(), await addImage()];
  await Promise.all([url, other].map((one) => bytesAt(`${one}?s=64`)));
  advanceClock(site, 31 * DAY);
  expect(await widthAt(`${other}?s=64`)).toBe(64);
  await eventually(() => expect(storedFor(url)).toEqual([]));
  expect([await widthAt(`${url}?s=64`), storedFor(url).length]).toEqual([64, 1]);
});
