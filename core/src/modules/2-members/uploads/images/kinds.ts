export type ImageKind = 'jpg' | 'png' | 'gif' | 'webp' | 'ico';

const SIGNATURES: Record<ImageKind, string[]> = {
  jpg: ['ffd8ff'],
  png: ['89504e470d0a1a0a'],
  gif: ['474946383761', '474946383961'],
  webp: ['52494646.{8}57454250'],
  ico: ['00000100'],
};

/** Goes by the first bytes, so that no decoder for another format ever sees a member's file. */
export function kindOf(content: Buffer): ImageKind | undefined {
  const start = content.subarray(0, 12).toString('hex');
  const kinds = Object.keys(SIGNATURES) as ImageKind[];
  return kinds.find((kind) => SIGNATURES[kind].some((signature) => new RegExp(`^${signature}`).test(start)));
}
