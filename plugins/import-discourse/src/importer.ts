import { ARCHIVE_VERSION, type ArchiveRecord, type Importer } from '@askloom/sdk/server';
import { Access } from './access';
import { activityReaders } from './activity';
import { addressRecords, permalinkRecord, urlsOf } from './addresses';
import { dumpFileOf, openDump } from './dump';
import type { Forum, User } from './forum';
import { leftBehindRecords } from './left-behind';
import { dropUnseenStaged, memberMaker } from './members';
import { postRecord } from './posts';
import { revisionRecords } from './revisions';
import { momentOf, type Row } from './row';
import { spaceRecords } from './spaces';
import { survey } from './survey';
import { Tags } from './tags';
import { textConverter } from './texts';
import { arrangeThreads } from './threads';
import { Uploads } from './uploads';

const SYSTEM_USER = -1;

/** A site's address and title can change, but not when it was installed. */
function sourceOf({ users }: Forum): string {
  const first = users.get(SYSTEM_USER) ?? users.get(1);
  return `discourse:${momentOf(first?.createdAt) ?? 'undated'}`;
}

export const importer: Importer = {
  async recognizes(source) {
    const file = dumpFileOf(source);
    return (
      file !== undefined && /^-- PostgreSQL database dump|^COPY .* FROM stdin;/m.test(String(await source.head(file)))
    );
  },

  async *convert(source, options) {
    const dump = openDump(source);
    const forum = await survey(dump);
    const urls = urlsOf(forum, options['source-url']);
    yield {
      type: 'archive',
      version: ARCHIVE_VERSION,
      source: sourceOf(forum),
      urls,
      private: forum.isPrivate,
      skip_orphans: true,
    };

    const access = new Access(forum);
    yield { type: 'note', text: arrangeThreads(forum, access) };
    dropUnseenStaged(forum);
    const tags = new Tags(forum, access);
    const uploads = new Uploads(forum, access, source.files, urls[0]);
    const convert = textConverter(forum, access, tags, uploads);
    yield* spaceRecords(forum, access);
    yield* tags.records();

    const [account, waiting] = [memberMaker(forum), new Map(forum.users)];
    const member = (user: User): ArchiveRecord<'member'> => ({ ...account(user), avatar: uploads.avatar(user.avatar) });

    /** A member's record waits for the profile, so that no biography is kept in memory. */
    function withProfile(row: Row): ArchiveRecord | undefined {
      const user = waiting.get(row.number('user_id'));
      if (!user || forum.hiddenProfiles.has(user.id)) return undefined;
      waiting.delete(user.id);
      const [website, location] = [row.text('website') || undefined, row.text('location') || undefined];
      return { ...member(user), bio: convert(row.text('bio_raw')) || undefined, website, location };
    }

    const readers: Record<string, (row: Row) => ArchiveRecord | undefined> = {
      ...activityReaders(forum, access, tags),
      user_profiles: withProfile,
      posts: (row) => postRecord(row, forum, { access, tags, convert }),
      permalinks: (row) => permalinkRecord(row, forum, access, tags),
    };
    for await (const rows of dump.rows([...Object.keys(readers), 'post_revisions'])) {
      for (const row of rows) {
        if (row.table === 'post_revisions') yield* revisionRecords(row, forum, tags, convert);
        const record = readers[row.table]?.(row);
        if (record) yield record;
      }
    }
    for (const user of waiting.values()) yield member(user);

    yield* uploads.records();
    yield* addressRecords(forum, access, tags);
    yield* leftBehindRecords(forum, urls.length > 0);
  },
};
