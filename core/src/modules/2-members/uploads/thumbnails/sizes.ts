import type { Upload } from '../model';

const LARGEST_SIDE = 1024;

/** The shell asks for 64, 128 and 256. They are few, so that nobody can have a thousand made of each image. */
export const SIDES = [48, 64, 96, 128, 256, 512, LARGEST_SIDE];

/** The size of the thumbnail that `?s=` asks for, rounded up, or undefined for the whole upload. */
export function thumbnailSide(upload: Upload, asked: unknown): number | undefined {
  const wanted = Number(asked);
  const isWanted = Number.isInteger(wanted) && wanted > 0 && /^(avatar|post)\//.test(upload.path);
  return isWanted ? (SIDES.find((side) => side >= wanted) ?? LARGEST_SIDE) : undefined;
}
