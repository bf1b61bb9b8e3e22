// A member's data as a zip file. Each entry is read only when its turn comes, so memory holds one batch or one file.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { mayKeepData, PluginFailure, type Supervisor } from '../../../host';
import { sql } from '../../../kernel/database';
import { chosenLanguage, type Site } from '../../1-base/site';
import { asMember, type PersonWithBio } from '../../2-members/accounts';
import { contentOf, type Upload, uploads } from '../../2-members/uploads';
import { accessOf } from '../../3-content/access';
import { guardUploads } from '../../3-content/posts';
import { LISTS } from './lists';
import { asRecord, readList } from './read-list';
import { readProfile } from './read-profile';

/** Ends a plugin whose pages never do. */
const MOST_PAGES = 1000;

export interface Entry {
  name: string;
  isCompressed?: boolean;
  content: () => AsyncIterable<string | Buffer>;
}

/** Says what the archive lacks, by the key of a sentence. */
type NoteGap = (key: string, name: string) => void;

async function* asJsonList(batches: Promise<object[]> | AsyncIterable<object[]>): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const batch of batches instanceof Promise ? [await batches] : batches) {
    for (const record of batch) {
      yield `${separator}\n${JSON.stringify(record, null, 2).replace(/^ *(?=\S)/gm, '  $&')}`;
      separator = ',';
    }
  }
  yield '\n]\n';
}

async function* pagesOf(supervisor: Supervisor, userId: number, noteGap: NoteGap): AsyncGenerator<object[]> {
  try {
    for (let page = 0, cursor: string | undefined; page < MOST_PAGES; page += 1) {
      const { records, next } = await supervisor.call('privacy.exportMember', { userId, cursor });
      yield records;
      if (next === undefined) return;
      cursor = next;
    }
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
  }
  noteGap('plugin_failed', supervisor.plugin.slug);
}

async function pluginEntries({ plugins, db }: Site, userId: number, noteGap: NoteGap): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { plugin, record } of plugins.states()) {
    const supervisor = plugins.supervisorOf(plugin.slug);
    if (supervisor?.hooks?.has('privacy.exportMember'))
      entries.push({
        name: `plugins/${plugin.slug}.json`,
        content: () => asJsonList(pagesOf(supervisor, userId, noteGap)),
      });
    else if (!supervisor?.hooks && plugin.serverFile && (await mayKeepData(plugins, db, record)))
      noteGap('plugin_off', plugin.slug);
  }
  return entries;
}

async function* fileOf(site: Site, upload: Upload, noteGap: NoteGap): AsyncGenerator<Buffer> {
  const content = await contentOf(site, upload).catch(() => undefined);
  if (Buffer.isBuffer(content)) yield content;
  else if (content && (await stat(content).catch(() => undefined))) yield* createReadStream(content);
  else noteGap('file_missing', `uploads/${upload.path}`);
}

/** Under their stored names, which every file system takes. `uploads.json` has those that the member gave them. */
async function uploadEntries(site: Site, person: PersonWithBio, noteGap: NoteGap): Promise<Entry[]> {
  const guard = guardUploads(site);
  const own: Upload[] = [];
  for (const upload of await site.db.backgroundReader.select(uploads, sql`WHERE user_id = ${person.id} ORDER BY path`))
    if (await guard(upload, () => Promise.resolve(asMember(person)))) own.push(upload);
  const list = own.map(({ path: name, filename, bytes, createdAt }) =>
    asRecord({ file: `uploads/${name}`, filename, bytes, createdAt }),
  );
  return [
    { name: 'uploads.json', content: () => asJsonList(Promise.resolve(list)) },
    ...own.map((upload) => ({
      name: path.posix.join('uploads', upload.path),
      isCompressed: true,
      content: () => fileOf(site, upload, noteGap),
    })),
  ];
}

/** The README comes last, since it says what could not be read. */
export async function entriesFor(site: Site, person: PersonWithBio): Promise<Entry[]> {
  const access = await accessOf(site, asMember(person));
  const t = site.languages.translator(chosenLanguage(site, person));
  const gaps: string[] = [];
  const noteGap: NoteGap = (key, name) => void gaps.push(t(`archive.${key}`, { name }));
  const about = { site: site.settings.current.general.name, time: new Date(site.clock()).toISOString() };
  const profile = `${JSON.stringify(await readProfile(site, access, person), null, 2)}\n`;

  return [
    { name: 'profile.json', content: () => Readable.from([profile]) },
    ...LISTS.map((list) => ({
      name: `${list.name}.json`,
      content: () => asJsonList(readList(site, access, person.id, list)),
    })),
    ...site.memberData.parts.flatMap(({ name, read }) =>
      read ? { name: `${name}.json`, content: () => asJsonList(read(person.id)) } : [],
    ),
    ...(await pluginEntries(site, person.id, noteGap)),
    ...(await uploadEntries(site, person, noteGap)),
    { name: 'README.txt', content: () => Readable.from([`${[t('archive.about', about), ...gaps].join('\n\n')}\n`]) },
  ];
}
