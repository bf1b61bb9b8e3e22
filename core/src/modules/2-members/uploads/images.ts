import { UPLOAD_LIMITS } from '@askloom/sdk/contract';
import pLimit from 'p-limit';
import type { Sharp, SharpOptions } from 'sharp';

export type ImageKind = 'jpg' | 'png' | 'gif' | 'webp' | 'ico';

const SIGNATURES: Record<ImageKind, string[]> = {
  jpg: ['ffd8ff'],
  png: ['89504e470d0a1a0a'],
  gif: ['474946383761', '474946383961'],
  webp: ['52494646.{8}57454250'],
  ico: ['00000100'],
};

const MAX_PIXELS = UPLOAD_LIMITS.imageSide ** 2;
const QUALITY = 88;

/** Decoding shares four threads with SQLite and with password hashing. */
const inTurn = pLimit(1);

/** A site that never meets an image never pays for loading the library. */
async function open(input: Buffer | string, options?: SharpOptions): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  return sharp(input, { limitInputPixels: MAX_PIXELS, failOn: 'error', ...options });
}

/** Goes by the first bytes, so that no decoder for another format ever sees a member's file. */
export function kindOf(content: Buffer): ImageKind | undefined {
  const start = content.subarray(0, 12).toString('hex');
  const kinds = Object.keys(SIGNATURES) as ImageKind[];
  return kinds.find((kind) => SIGNATURES[kind].some((signature) => new RegExp(`^${signature}`).test(start)));
}

/** Encodes an image afresh: upright, and without its metadata. The frames of an animation count together. */
export function cleanImage(content: Buffer, kind: ImageKind): Promise<Buffer | 'too_many_pixels' | 'damaged'> {
  if (kind === 'ico') return Promise.resolve(content);
  return inTurn(async () => {
    const header = await open(content, { animated: true, limitInputPixels: false });
    try {
      const { width, height, isPalette } = await header.metadata();
      if (width * height > MAX_PIXELS) return 'too_many_pixels';
      const image = (await open(content, { animated: true })).autoOrient();
      const options = { jpg: { quality: QUALITY }, webp: { quality: QUALITY }, png: { palette: isPalette }, gif: {} };
      return await image.toFormat(kind === 'jpg' ? 'jpeg' : kind, options[kind]).toBuffer();
    } catch {
      return 'damaged';
    }
  });
}

/** A square from the middle of an image, in the image's own format. */
export function thumbnailOf(file: string | Buffer, side: number): Promise<Buffer> {
  return inTurn(async () => (await open(file)).resize(side, side).toBuffer());
}
