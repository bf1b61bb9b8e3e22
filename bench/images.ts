import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { startSite, type TestSite } from '@askloom/sdk/testing';
import sharp, { type Sharp } from 'sharp';
import { familyOf, peakMemoryMbOf, runs } from './processes';

const SAMPLE_MS = 20;
const THUMBNAIL_SIDES = [64, 128, 256, 512, 1024];
/** Long enough for requests to reach the site before the next step. */
const HEAD_START_MS = 200;

const blank = (side: number): Sharp =>
  sharp({ create: { width: side, height: side, channels: 3, background: 'teal' } });

/** Enlarged noise, which compresses about as well as a photo. */
const photo = (): Promise<Buffer> =>
  sharp(randomBytes(150 * 100 * 3), { raw: { width: 150, height: 100, channels: 3 } })
    .resize(6000, 4000)
    .jpeg()
    .toBuffer();

const upload = (site: TestSite, image: Buffer): ReturnType<TestSite['admin']['upload']> =>
  site.admin.upload('POST file', image, { source: 'post' }, 'image');

const uploadAll = async (site: TestSite, images: Buffer[]): Promise<string> =>
  `answered with ${(await Promise.all(images.map((image) => upload(site, image)))).map(({ code }) => code).join(' ')}`;

async function abandonThumbnails(urls: string[]): Promise<string> {
  const signal = AbortSignal.timeout(HEAD_START_MS / 2);
  const addresses = urls.flatMap((url) => THUMBNAIL_SIDES.map((side) => `${url}?s=${side}`));
  await Promise.allSettled(addresses.map((address) => fetch(address, { signal })));
  return `${addresses.length} requests`;
}

/** Starts the site afresh, since a peak is a process's highest ever. Another member uploads while the work runs. */
async function measure(site: TestSite, name: string, work: () => Promise<string>): Promise<void> {
  const [member, small] = [await site.addMember(), await blank(64).png().toBuffer()];
  await site.restart();
  const core = site.pid ?? 0;
  const before = peakMemoryMbOf(core);
  let imagePeak = 0;
  const sample = (): void => {
    const workers = familyOf(core).filter((pid) => runs(pid, 'image-worker.js'));
    imagePeak = Math.max(imagePeak, ...workers.map(peakMemoryMbOf));
  };
  const sampler = setInterval(sample, SAMPLE_MS);
  const timeUpload = async (): Promise<number> => {
    await delay(HEAD_START_MS);
    const startedAt = performance.now();
    const { code, msg } = await member.upload('POST file', small, { source: 'post' }, 'small.png');
    if (code !== 200) throw new Error(msg);
    return performance.now() - startedAt;
  };
  const [outcome, waitMs] = await Promise.all([work(), timeUpload()]).finally(() => clearInterval(sampler));
  sample();
  console.log(
    `${name}, ${outcome}\n  the core peaked at ${peakMemoryMbOf(core).toFixed(0)} MB (${before.toFixed(0)} before), ` +
      `an image process at ${imagePeak.toFixed(0)} MB; another upload took ${waitMs.toFixed(0)} ms`,
  );
}

/** The images that cost most, with the resident memory that they take and how long they make another upload wait. */
export async function benchImages(): Promise<void> {
  const progressive = (chromaSubsampling: string): Promise<Buffer> =>
    blank(8192).jpeg({ progressive: true, chromaSubsampling }).toBuffer();
  const photos = Array<Buffer>(6).fill(await photo());
  const site = await startSite();
  try {
    await measure(site, 'No other work', () => Promise.resolve('for comparison'));
    for (const chroma of ['4:2:0', '4:4:4']) {
      const image = await progressive(chroma);
      await measure(site, `A progressive ${chroma} JPEG of 8,192² pixels`, () => uploadAll(site, [image]));
    }
    await measure(site, 'Six 24-megapixel photos', () => uploadAll(site, photos));
    const urls = await Promise.all(photos.map(async (image) => String((await upload(site, image)).data)));
    await measure(site, 'Abandoned thumbnails of those', () => abandonThumbnails(urls));
  } finally {
    await site.dispose();
  }
}
