import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { newFolder } from './dumps';

/** A new folder with these files, by their paths. */
export async function folderOf(files) {
  const folder = await newFolder();
  for (const [name, content] of Object.entries<string | Buffer>(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
  return folder;
}

export const fileOf = async (name, content) => path.join(await folderOf({ [name]: content }), name);

/** Ways to look into what an importer gave. */
export function inspect(records) {
  const all = (type) => records.filter((record) => record.type === type);
  return {
    records,
    all,
    header: records[0],
    one: (type, id) => all(type).find((record) => String(record.id) === String(id)),
    ids: (type) => all(type).map(({ id }) => id),
    skipped: Object.fromEntries(all('skipped').map(({ what, count }) => [what, count])),
    notes: all('note')
      .map(({ text }) => text)
      .join('\n'),
  };
}

/** Where a path of the site redirects a visitor, if it does. */
export const redirectOf = async (site, address) =>
  (await fetch(site.url + address, { redirect: 'manual' })).headers.get('location')?.replace(site.url, '');
