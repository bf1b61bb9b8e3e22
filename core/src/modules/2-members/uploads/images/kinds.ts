export type ImageKind = 'jpg' | 'png' | 'gif' | 'webp' | 'ico' | 'avif' | 'heic';

const hexOf = (text: string): string => Buffer.from(text).toString('hex');

/** AVIF and HEIC share a container, whose first box lists the brands that the file conforms to. */
const branded = (...brands: string[]): string[] => brands.map((brand) => `.{8}${hexOf('ftyp')}(.{8})*${hexOf(brand)}`);

const SIGNATURES: Record<ImageKind, string[]> = {
  jpg: ['ffd8ff'],
  png: ['89504e470d0a1a0a'],
  gif: ['474946383761', '474946383961'],
  webp: ['52494646.{8}57454250'],
  ico: ['00000100'],
  avif: branded('avif', 'avis'),
  heic: branded('heic', 'heix', 'hevc', 'mif1', 'msf1'),
};

/** Goes by the first bytes, so that no decoder for another format ever sees a member's file. */
export function kindOf(content: Buffer): ImageKind | undefined {
  const start = content.subarray(0, 48).toString('hex');
  const kinds = Object.keys(SIGNATURES) as ImageKind[];
  return kinds.find((kind) => SIGNATURES[kind].some((signature) => new RegExp(`^${signature}`).test(start)));
}

/** Encoding AVIF takes more memory than an image process has, so such a picture is stored as WebP. */
export function storedKindOf<Kind extends ImageKind>(kind: Kind): Exclude<Kind, 'avif'> | 'webp' {
  return kind === 'avif' ? 'webp' : (kind as Exclude<Kind, 'avif'>);
}
