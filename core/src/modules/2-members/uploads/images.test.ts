// SQLite only: no SQL takes part in the work on an image.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { fieldError, newSite } from '#test/sites';
import { ImageProcess } from './images/image-process';

let site;
let small;

const canvas = (width, height) => sharp({ create: { width, height, channels: 3, background: 'teal' } });
const upload = (content, client = site.admin) => client.upload('POST file', content, { source: 'post' }, 'a.jpg');

beforeAll(async () => {
  site = await newSite();
  small = await canvas(8, 8).png().toBuffer();
});

/** Empty for a process that has ended. */
function readProc(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

const isImageProcess = (pid) => readProc(pid, 'cmdline').includes('image-worker.js');

const imageProcesses = () =>
  readdirSync('/proc').filter((pid) => isImageProcess(pid) && readProc(pid, 'status').includes(`PPid:\t${site.pid}\n`));

/** Tries again if the process was idle for long enough to end before it was seen. */
const startImageProcess = () =>
  eventually(async () => {
    expect((await upload(small)).code).toBe(200);
    const pids = imageProcesses();
    expect(pids).not.toEqual([]);
    return pids[0];
  });

/** A progressive JPEG is decoded whole, and again to turn it. Both take memory by its size in pixels alone. */
const sidewaysProgressive = (width, height, chromaSubsampling) =>
  canvas(width, height).withMetadata({ orientation: 6 }).jpeg({ progressive: true, chromaSubsampling }).toBuffer();

test('an image that needs too much memory is refused, and the uploads around it are not', async () => {
  const member = await site.addMember();
  const huge = await sidewaysProgressive(8192, 8192, '4:4:4');
  const replies = await Promise.all([upload(small), upload(huge), upload(small), upload(small, member)]);
  expect(replies).toMatchObject([{ code: 200 }, fieldError('file', 'too much memory'), { code: 200 }, { code: 200 }]);
  expect(readdirSync(`${site.dataDir}/uploads/post`)).toHaveLength(3);
});

test('a progressive 48-megapixel photo is accepted and turned upright, and the core never loads sharp', async () => {
  const { data: url } = await upload(await sidewaysProgressive(8064, 6048, '4:2:0'));
  const stored = await sharp(await (await fetch(url)).arrayBuffer()).metadata();
  expect([stored.width, stored.height]).toEqual([6048, 8064]);
  expect((await fetch(`${url}?s=64`)).status).toBe(200);

  expect(readProc(site.pid, 'maps')).toContain('node_sqlite3');
  expect(readProc(site.pid, 'maps')).not.toContain('vips');
});

/** A GIF whose frames each draw one pixel, and so take a few bytes whatever its size. */
function animation(width, height, frames) {
  const size = Buffer.alloc(4);
  size.writeUInt16LE(width);
  size.writeUInt16LE(height, 2);
  const frame = (index) => `21f90404040000002c0000000001000100000202${index % 2 ? '4c' : '44'}0100`;
  const rest = `800000000000ffffff${Array.from({ length: frames }, (_, index) => frame(index)).join('')}3b`;
  return Buffer.concat([Buffer.from('GIF89a'), size, Buffer.from(rest, 'hex')]);
}

const storedAt = async (url) => sharp(await (await fetch(url)).arrayBuffer()).metadata();

test('a 720p animation of 80 frames is accepted, and one that would take minutes is not', async () => {
  const { data: url } = await upload(animation(1280, 720, 80));
  expect(await storedAt(url)).toMatchObject({ format: 'gif', width: 1280, height: 720, pages: 80 });
  expect(await upload(animation(1280, 720, 5000))).toMatchObject(fieldError('file', 'too many frames'));
});

test('a 12-megapixel AVIF picture is stored as WebP, and a HEIC photo is refused with advice', async () => {
  const { data: url } = await upload(await canvas(4000, 3000).avif({ effort: 0 }).toBuffer());
  expect((await fetch(url)).headers.get('content-type')).toBe('image/webp');
  expect(await storedAt(url)).toMatchObject({ format: 'webp', width: 4000, height: 3000 });

  const heic = Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic');
  expect(await upload(heic)).toMatchObject(fieldError('file', 'Export it as JPEG'));
});

test('an image that passes the deadline is given up, and a process that cannot start is not blamed on the image', async () => {
  const hurried = new ImageProcess(path.join(path.dirname(process.env.ASKLOOM_BIN), 'image-worker.js'), 1);
  expect(await hurried.run({ image: small })).toBe('too_complex');
  await hurried.stop();
  await expect(new ImageProcess('no-such-program.js').run({ image: small })).rejects.toThrow('ended with code 1');
});

test('an image process ends when it is idle, and when the core is killed', async () => {
  await startImageProcess();
  await eventually(() => expect(imageProcesses()).toEqual([]));

  const pid = await startImageProcess();
  await site.stop('SIGKILL');
  await eventually(() => expect(isImageProcess(pid)).toBe(false));
});
