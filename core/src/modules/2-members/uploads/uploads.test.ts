import { readdir } from 'node:fs/promises';
import { ADMIN } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { fieldError, newSite } from '#test/sites';

let site;
let member;

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  member = await site.addMember();
});

const canvas = (width, height, background = 'red') =>
  sharp({ create: { width, height, channels: 3, background }, limitInputPixels: false });
const upload = (content, source = 'post', name = 'image.png', client = member) =>
  client.upload('POST file', content, { source }, name);
const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const storedFiles = () => readdir(`${site.dataDir}/uploads`, { recursive: true }).catch(() => []);

test('a phone photo comes out upright, without its location or any other metadata', async () => {
  const blueLeft = [{ input: await canvas(30, 20, 'blue').png().toBuffer(), left: 0, top: 0 }];
  const photo = await canvas(60, 20)
    .composite(blueLeft)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Make: 'Phonemaker' }, IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } })
    .jpeg()
    .toBuffer();
  expect(photo.includes('Phonemaker')).toBe(true);

  const { data: url } = await upload(photo, 'post', 'IMG_0001.JPEG');
  expect(url).toMatch(new RegExp(`^${site.url}/uploads/post/\\w+\\.jpg$`));
  const stored = await bytesAt(url);
  const { width, height, exif, orientation } = await sharp(stored).metadata();
  expect({ width, height, exif, orientation }).toEqual({ width: 20, height: 60 });
  const [red, , blue] = await sharp(stored).raw().toBuffer();
  expect(blue).toBeGreaterThan(red);
});

test('a post says the size of its uploads, as they are shown, unless its author gave one', async () => {
  const frames = await Promise.all(['red', 'blue'].map((color) => canvas(8, 6, color).png().toBuffer()));
  const { data: turned } = await upload(await canvas(60, 20).withMetadata({ orientation: 6 }).jpeg().toBuffer());
  const { data: animated } = await upload(
    await sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer(),
  );
  const content = `![](${turned}) ![](${animated}) <img src="${turned}" width="10"> ![](https://example.org/a_3x4.png)`;
  const html = await member.call('POST post/render', { content });
  expect(html.match(/<img[^>]*>/g).map((tag) => tag.match(/(width|height)="\d+"/g))).toEqual([
    ['width="20"', 'height="60"'],
    ['width="8"', 'height="6"'],
    ['width="10"'],
    null,
  ]);
});

test('an image is known by its content and not its name, is served with nosniff, and keeps its frames', async () => {
  const frames = await Promise.all(['red', 'blue'].map((color) => canvas(8, 8, color).png().toBuffer()));
  const { data: url } = await upload(
    await sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer(),
    'post',
    'not-really.html',
  );
  const { headers } = await fetch(url);
  expect([headers.get('content-type'), headers.get('x-content-type-options')]).toEqual(['image/gif', 'nosniff']);
  expect((await sharp(await bytesAt(url)).metadata()).pages).toBe(2);
});

test.each([
  [
    'SVG',
    async () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
    'post',
    'not an image',
  ],
  ['an empty file', async () => Buffer.alloc(0), 'post', 'not an image'],
  ['half a PNG', async () => (await canvas(200, 200).png().toBuffer()).subarray(0, 120), 'post', 'damaged'],
  ['a GIF as an avatar', () => canvas(8, 8).gif().toBuffer(), 'avatar', 'jpg, png, webp'],
  [
    'more than 4 MB',
    async () => Buffer.concat([await canvas(8, 8).png().toBuffer(), Buffer.alloc(4 * 2 ** 20)]),
    'post',
    '4 MB',
  ],
  ['too many pixels', () => canvas(8193, 8192).png({ compressionLevel: 3 }).toBuffer(), 'post', '8192 × 8192'],
  ['an attachment while those are off', async () => Buffer.from('text'), 'post_attachment', 'images only'],
])('%s is refused, and leaves no file', async (_name, make, source, message) => {
  const before = await storedFiles();
  expect(await upload(await make(), source)).toMatchObject(fieldError('file', message));
  expect(await storedFiles()).toEqual(before);
});

test('only admins upload branding, and a call without a file says so', async () => {
  const logo = await canvas(8, 8).png().toBuffer();
  expect((await upload(logo, 'branding')).code).toBe(403);
  expect((await upload(logo, 'branding', 'logo.png', site.admin)).code).toBe(200);
  expect(await member.attempt('POST file', { source: 'post' })).toMatchObject(fieldError('file'));
});

test('?s= gives a square thumbnail of at most 1024 pixels, and nonsense gives the whole image', async () => {
  const { data: url } = await upload(await canvas(300, 100).png().toBuffer(), 'avatar');
  const sizeAt = async (query) => {
    const { width, height } = await sharp(await bytesAt(url + query)).metadata();
    return `${width}x${height}`;
  };
  expect([await sizeAt('?s=48'), await sizeAt('?s=99999'), await sizeAt('?s=-1')]).toEqual([
    '48x48',
    '1024x1024',
    '300x100',
  ]);
});

test('an attachment needs a listed extension, and is always a download under its own name', async () => {
  const allow = (typed) => site.admin.attempt('PUT admin/siteinfo/write', { authorized_attachment_extensions: typed });
  expect(await allow(['a/b'])).toMatchObject(fieldError('authorized_attachment_extensions'));
  await allow(['.PDF, *.html', 'tar.gz']);
  const page = Buffer.from('<script>alert(1)</script>');
  expect(await upload(page, 'post_attachment', 'run.exe')).toMatchObject(fieldError('file', 'pdf, html, tar.gz'));
  expect((await upload(page, 'post_attachment', 'logs.tar.gz')).code).toBe(200);

  const response = await fetch((await upload(page, 'post_attachment', '报告 1.HTML')).data);
  expect(response.headers.get('content-type')).toBe('application/octet-stream');
  expect(response.headers.get('content-disposition')).toMatch(/^attachment;.*UTF-8''%E6%8A%A5%E5%91%8A%201\.HTML$/);
  expect(await response.text()).toBe(page.toString());
});

test('nothing but an upload is served from under /uploads', async () => {
  for (const path of ['post/none.png', 'post/..%2F..%2Fconfig.json', 'post/%00', 'post']) {
    expect([path, (await fetch(`${site.url}/uploads/${path}`)).status]).toEqual([path, 404]);
  }
});

test('a private site shows uploads, branding apart, only with the cookie of a live login, which opens no call', async () => {
  const image = await canvas(8, 8).png().toBuffer();
  const [{ data: url }, { data: logo }] = [
    await upload(image),
    await upload(image, 'branding', 'logo.png', site.admin),
  ];
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  const login = await fetch(`${site.url}/answer/api/v1/user/login/email`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ e_mail: member.email, pass: ADMIN.password }),
  });
  expect(login.headers.get('set-cookie')).toMatch(/^visit=[\w-]+; Path=\/qa; Max-Age=604800; HttpOnly; SameSite=Lax$/);
  const [cookie] = login.headers.get('set-cookie').split(';');
  const statusOf = async (address, headers) => (await fetch(address, { headers, redirect: 'manual' })).status;

  expect([
    await statusOf(url),
    await statusOf(`${url}?s=8`),
    await statusOf(logo),
    await statusOf(url, { cookie }),
  ]).toEqual([302, 302, 200, 200]);
  expect(
    await statusOf(`${site.url}/answer/api/v1/question/page`, { cookie, Authorization: cookie.slice('visit='.length) }),
  ).toBe(401);
  await statusOf(`${site.url}/answer/api/v1/user/logout`, { Authorization: (await login.json()).data.access_token });
  expect(await statusOf(url, { cookie })).toBe(302);
});
