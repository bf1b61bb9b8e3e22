import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { refuseFailure } from '../../../host';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { type Upload, uploadsDir } from './model';

// Where an upload's content lies: in the data folder, or with a storage plugin.

const fileOf = (site: Site, { path: name }: Pick<Upload, 'path'>): string => path.join(uploadsDir(site), name);

/** Returns the slug of the plugin that took it, or null for the data folder. It is durable by then. */
export async function storeContent(site: Site, upload: Pick<Upload, 'path'>, content: Buffer): Promise<string | null> {
  const [entry] = site.plugins.hooks.storage;
  if (entry) {
    await entry[1].put.promise({ path: upload.path, base64: content.toString('base64') }).catch(refuseFailure);
    return entry[0];
  }
  const file = fileOf(site, upload);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, content, { flush: true }).catch(async (error: unknown) => {
    await rm(file, { force: true });
    throw error;
  });
  return null;
}

/** The file's path if it is in the data folder, and otherwise its content. */
export async function contentOf(site: Site, upload: Upload): Promise<string | Buffer> {
  if (upload.storage === null) return fileOf(site, upload);
  const storage = site.plugins.hooks.storage.get(upload.storage);
  if (!storage) throw new Refusal('error.plugin.unavailable');
  const base64 = await storage.get.promise(upload.path).catch(refuseFailure);
  if (typeof base64 !== 'string') throw new Refusal('base.not_found');
  return Buffer.from(base64, 'base64');
}

/** Undefined if it is not there. */
export async function sizeOf(site: Site, upload: Upload): Promise<number | undefined> {
  const content = await contentOf(site, upload).catch(() => undefined);
  return typeof content === 'string' ? (await stat(content).catch(() => undefined))?.size : content?.length;
}
