import path from 'node:path';
import { type Input, UPLOAD_LIMITS } from '@askloom/sdk/contract';
import { askGuards } from '../../../host';
import { type MessageValues, Refusal } from '../../../kernel/errors';
import { actorOf, type Member } from '../../../kernel/http';
import { addressOf, type Site } from '../../1-base/site';
import { saveFile } from './files';
import { type ImageKind, kindOf, storedKindOf } from './images/kinds';
import type { ImageResult } from './images/tasks';
import { newFileName } from './names';

type Source = Input<'POST file'>['source'];

type CleanImage = (image: Buffer) => Promise<ImageResult>;

interface Accepted {
  folder: string;
  name: string;
  content: Buffer;
}

export const IMAGE_KINDS: Record<Exclude<Source, 'post_attachment'>, ImageKind[]> = {
  avatar: ['jpg', 'png', 'webp', 'avif'],
  post: ['jpg', 'png', 'gif', 'webp', 'avif'],
  branding: ['jpg', 'png', 'ico'],
};

export const ATTACHMENTS = 'attachment';

export const UPLOAD_FOLDERS = [...Object.keys(IMAGE_KINDS), ATTACHMENTS];

const LONGEST_FILENAME = 200;

/** What a file is saved as, from whatever path its owner's system gave. */
export const filenameOf = (given: string): string =>
  Array.from(path.win32.basename(given)).slice(-LONGEST_FILENAME).join('');

function refused(why: string, values?: MessageValues): Refusal {
  return new Refusal('error.upload.unsupported_file_format', {
    field: 'file',
    message: { key: `error.upload.${why}`, values },
  });
}

async function acceptImage(source: keyof typeof IMAGE_KINDS, given: Buffer, clean: CleanImage): Promise<Accepted> {
  const kind = kindOf(given);
  const kinds = IMAGE_KINDS[source];
  if (kind === 'heic') throw refused('heic');
  if (!kind || !kinds.includes(kind)) throw refused('not_an_image', { kinds: kinds.join(', ') });
  if (given.length > UPLOAD_LIMITS.imageBytes)
    throw refused('too_large', { limit: UPLOAD_LIMITS.imageBytes / 2 ** 20 });
  if (kind === 'ico') return { folder: source, name: newFileName(kind), content: given };

  const image = await clean(given);
  if (typeof image === 'string') throw refused(image, { side: UPLOAD_LIMITS.imageSide });
  const name = newFileName(storedKindOf(kind), source === 'post' ? image.size : undefined);
  return { folder: source, name, content: image.content };
}

function acceptAttachment(site: Site, filename: string, content: Buffer): Accepted {
  const allowed = site.settings.current.write.authorized_attachment_extensions;
  if (allowed.length === 0) throw new Refusal('error.upload.source_unsupported', { field: 'file' });
  const extension = allowed.find((one) => filename.toLowerCase().endsWith(`.${one}`));
  if (!extension) throw refused('extension', { extensions: allowed.join(', ') });
  return { folder: ATTACHMENTS, name: newFileName(extension), content };
}

/** Returns the address of the stored file. Nothing reaches the disk before it has been accepted. */
export async function uploadFile(
  site: Site,
  member: Member,
  source: Source,
  file: { name: string; content: Buffer },
  cleanImage: CleanImage,
): Promise<string> {
  if (source === 'branding' && member.role !== 'admin')
    throw new Refusal('error.rank.fail_to_meet_the_condition', { message: { key: 'base.forbidden_error' } });
  const filename = filenameOf(file.name);
  const { folder, name, content } =
    source === 'post_attachment'
      ? acceptAttachment(site, filename, file.content)
      : await acceptImage(source, file.content, cleanImage);

  const { hooks } = site.plugins;
  if (hooks.guards['file.upload'].isUsed()) {
    const values = { name: filename, bytes: content.length, base64: content.toString('base64') };
    const wireNames = { name: 'file', bytes: 'file', base64: 'file' };
    await askGuards(hooks, 'file.upload', { user: actorOf(member), kind: source, values }, { wireNames });
  }

  const stored = `${folder}/${name}`;
  await saveFile(site, { path: stored, userId: member.id, filename }, content);
  return addressOf(site, `/uploads/${stored}`);
}
