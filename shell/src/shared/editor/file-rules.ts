import { UPLOAD_LIMITS } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/ui';
import type { Source } from './send-file';

export const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp', 'image/avif'];

/** Browsers that cannot show the format give it no type. */
const isHeic = ({ name, type }: File): boolean => /^image\/hei[cf]/.test(type) || /\.hei[cf]$/i.test(name);

const MAX_BYTES: Record<Source, number> = {
  post: UPLOAD_LIMITS.imageBytes,
  post_attachment: UPLOAD_LIMITS.attachmentBytes,
};

export const sourceOf = (file: File): Source => (IMAGE_TYPES.includes(file.type) ? 'post' : 'post_attachment');

/** An image that this browser cannot read is left for the server to judge. */
async function hasTooManyPixels(file: File): Promise<boolean> {
  const image = await createImageBitmap(file).catch(() => undefined);
  const pixels = image ? image.width * image.height : 0;
  image?.close();
  return pixels > UPLOAD_LIMITS.imageSide ** 2;
}

/** Why the server would refuse a file, found without sending it. */
export async function problemWith(
  file: File,
  source: Source,
  extensions: string[],
  t: Translate,
): Promise<string | undefined> {
  if (source === 'post_attachment' && !extensions.some((one) => file.name.toLowerCase().endsWith(`.${one}`))) {
    if (isHeic(file)) return t('editor.upload.heic');
    return extensions.length === 0
      ? t('editor.upload.images_only')
      : t('editor.upload.wrong_kind', { extensions: extensions.join(', ') });
  }
  if (file.size > MAX_BYTES[source]) return t('editor.upload.too_large', { limit: MAX_BYTES[source] / 2 ** 20 });
  if (source === 'post' && (await hasTooManyPixels(file)))
    return t('editor.upload.too_many_pixels', { side: UPLOAD_LIMITS.imageSide });
  return undefined;
}

export function markdownFor(file: File, source: Source, address: string): string {
  const name = file.name.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&~|$]/g, '\\$&');
  return `${source === 'post' ? '!' : ''}[${name}](${address.replace(/[()]/g, '\\$&')})`;
}
