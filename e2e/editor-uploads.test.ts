import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UPLOAD_LIMITS } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { openTab } from '#test/browser';
import { newSite } from '#test/sites';

const UPLOAD = /v1\/file$/;

let site, member, tab, png;

const blank = (side) =>
  sharp({ create: { width: side, height: side, channels: 3, background: 'teal' }, limitInputPixels: false })
    .png()
    .toBuffer();

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  member = await site.addMember();
  png = await blank(8);
});

beforeEach(async () => {
  tab = await (await openTab(site)).becomes(member, '/questions/ask');
});

const image = (name, content = png) => ({ name, type: 'image/png', base64: content.toString('base64') });

/** The text, with each upload's address shortened to its folder. */
const holds = (text) =>
  eventually(async () =>
    expect((await tab.valueOf('Details')).replace(/\(http\S+\/uploads\/(\w+)\/[\w.]+\)/g, '($1)')).toBe(text),
  );

/** Pastes at the cursor, or drops at the end of the first line. */
async function hand(how, files, text?) {
  await (
    await tab.field('Details')
  ).evaluate(
    (editor, how, files, text) => {
      const data = new DataTransfer();
      if (text) data.setData('text/plain', text);
      for (const { name, type, base64 } of files) {
        data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }));
      }
      const { right, top } = editor.firstElementChild.getBoundingClientRect();
      const init = { bubbles: true, cancelable: true, clientX: right - 20, clientY: top + 10 };
      editor.dispatchEvent(
        how === 'paste'
          ? new ClipboardEvent(how, { ...init, clipboardData: data })
          : new DragEvent(how, { ...init, dataTransfer: data }),
      );
    },
    how,
    files,
    text,
  );
}

async function pick(tool, name, content) {
  const file = path.join(site.dataDir, name);
  await writeFile(file, content);
  await tab.field('Details');
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.press(tool)]);
  await chooser.accept([file]);
}

test('a pasted image is shown under its own name, but text that comes with a picture is pasted as text', async () => {
  await tab.fill({ Details: 'Look:' });
  await hand('paste', [image('a]*b*.png')]);
  await holds('Look: ![a\\]\\*b\\*.png](post)');
  await eventually(async () =>
    expect(await tab.page.$eval('[data-post-body] img', (img) => [img.alt, img.naturalWidth])).toEqual([
      'a]*b*.png',
      8,
    ]),
  );
  expect(await tab.page.$eval('[data-post-body] a > img', (img) => img.parentElement.href === img.src)).toBe(true);

  await tab.fill({ Details: '' });
  await hand('paste', [image('image.png')], 'cone\t10');
  await holds('cone\t10');
});

test('dropped images land where they fell, in order, while the member types on; the post waits for them', async () => {
  const held = [];
  tab.holds.set(UPLOAD, held);
  await tab.fill({ Title: 'With two pictures', Tags: 'support,', Details: 'one\ntwo' });
  await hand('drop', [image('a.png'), image('b.png')]);
  await eventually(() => expect(held).toHaveLength(2));
  await tab.hit('PageUp');
  await tab.hit('Home');
  await tab.page.keyboard.type('zero ');
  await holds('zero one\ntwo');
  await tab.press('Post your question');
  await tab.sees('Wait for the uploads');

  await held[1].continue();
  await eventually(async () => expect(await tab.count('progress')).toBe(1));
  await held[0].continue();
  await holds('zero one ![a.png](post) ![b.png](post)\ntwo');
  await tab.press('Post your question');
  await tab.sees('With two pictures', 'h1');
});

test('an upload shows how far it is, and a cancelled one leaves nothing', async () => {
  await tab.fill({ Title: 'Too slow for me', Tags: 'support,', Details: 'Text' });
  await tab.page.emulateNetworkConditions({ upload: 100_000, download: -1, latency: 0 });
  await pick('Image', 'big.png', Buffer.concat([png, randomBytes(3_000_000)]));
  await tab.page.waitForFunction(() => document.querySelector('progress')?.value > 0);
  await tab.press('Post your question');
  await tab.sees('Wait for the uploads');

  const aborted = new Promise((resolve) => tab.page.once('requestfailed', resolve));
  await tab.press('Cancel the upload of big.png');
  expect((await aborted).url()).toMatch(UPLOAD);
  await eventually(async () => expect(await tab.count('progress, .cm-spot, form [role=alert]')).toBe(0));
  await holds('Text');
});

test('a file that is refused says why and leaves the text alone; one over a limit is never sent', async () => {
  await tab.fill({ Details: 'Text' });
  await pick('Image', 'heavy.png', Buffer.alloc(UPLOAD_LIMITS.imageBytes + 1));
  await tab.sees('heavy.png was not uploaded. It can be at most 4 MB.');
  await pick('Image', 'wide.png', await blank(UPLOAD_LIMITS.imageSide + 1));
  await tab.sees('wide.png was not uploaded. It can have at most 8192');
  await hand('drop', [{ name: 'notes.txt', type: 'text/plain', base64: btoa('Notes') }]);
  await tab.sees('notes.txt was not uploaded. This site takes only');
  expect(tab.requests.filter((url) => UPLOAD.test(url))).toEqual([]);

  await hand('paste', [image('fake.png', Buffer.from('no image'))]);
  await tab.sees('fake.png was not uploaded. This is not an image');
  tab.faults.set(UPLOAD, { status: 413, body: 'Too large' });
  await hand('paste', [image('fine.png')]);
  await tab.sees('fine.png was not uploaded. This is larger than the server accepts.');
  await holds('Text');
  expect(await tab.count('.cm-spot')).toBe(0);
});

test('files can be attached once the admin allows their kind', async () => {
  await tab.field('Details');
  expect(await tab.count('[aria-label="Attach a file"]')).toBe(0);
  await site.admin.call('PUT admin/siteinfo/write', { authorized_attachment_extensions: ['log'] });
  await tab.open('/questions/ask');
  await pick('Attach a file', 'Kiln.LOG', 'Cone 10');
  await holds('[Kiln.LOG](attachment)');
  const address = await eventually(() => tab.page.$eval('[data-post-body] a', (link) => link.href));
  expect(await (await fetch(address)).text()).toBe('Cone 10');
});
