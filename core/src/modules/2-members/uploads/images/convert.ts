// Only the image process may import this: sharp's memory is outside any heap limit, and is seldom given back.
import { UPLOAD_LIMITS } from '@askloom/sdk/contract';
import sharp, { type Sharp, type SharpOptions } from 'sharp';
import { kindOf, storedKindOf } from './kinds';
import type { EncodedImage, ImageResult } from './tasks';

const MAX_PIXELS = UPLOAD_LIMITS.imageSide ** 2;
/** Frames pass through one at a time, so their sum is limited by time rather than by memory. */
const MAX_ANIMATION_PIXELS = 4 * MAX_PIXELS;
const QUALITY = 88;
/** Optimising a JPEG's Huffman tables makes the file smaller, but takes six bytes of memory for each pixel. */
const MAX_OPTIMISED_PIXELS = 16_000_000;
/** Encoding can make a small file huge, and the core has to hold the result. */
const MAX_RESULT_BYTES = UPLOAD_LIMITS.attachmentBytes;

const READING: SharpOptions = { limitInputPixels: MAX_PIXELS, failOn: 'error', sequentialRead: true };

sharp.cache(false);
sharp.concurrency(1);

async function encode(image: Sharp): Promise<EncodedImage> {
  const { data, info } = await image.toBuffer({ resolveWithObject: true });
  return { content: data, size: { width: info.width, height: info.pageHeight ?? info.height } };
}

/** Upright, and without its metadata. */
async function encodeAfresh(content: Buffer, kind: 'jpg' | 'png' | 'gif' | 'webp'): Promise<ImageResult> {
  const header = sharp(content, { ...READING, animated: true, limitInputPixels: false });
  const { width, height, pageHeight = height, isPalette } = await header.metadata();
  if (width * pageHeight > MAX_PIXELS) return 'too_many_pixels';
  if (width * height > MAX_ANIMATION_PIXELS) return 'too_many_frames';
  const options = {
    jpg: { quality: QUALITY, optimiseCoding: width * height <= MAX_OPTIMISED_PIXELS },
    webp: { quality: QUALITY },
    png: { palette: isPalette },
    gif: {},
  };
  const image = sharp(content, { ...READING, animated: true, limitInputPixels: MAX_ANIMATION_PIXELS }).autoOrient();
  const encoded = await encode(image.toFormat(kind === 'jpg' ? 'jpeg' : kind, options[kind]));
  return encoded.content.length > MAX_RESULT_BYTES ? 'too_complex' : encoded;
}

/** A thumbnail is a square from the middle of an image. It is in the image's own format. */
export async function convert(content: Buffer, side?: number): Promise<ImageResult> {
  // An imported file has never been checked.
  const kind = kindOf(content);
  if (!kind || kind === 'ico' || kind === 'heic') return 'damaged';
  try {
    return await (side
      ? encode(sharp(content, READING).resize(side, side))
      : encodeAfresh(content, storedKindOf(kind)));
  } catch {
    return 'damaged';
  }
}
