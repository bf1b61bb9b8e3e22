import { DUPLICATE_REASON } from '@askloom/sdk/contract';
import type { ImportedEvent, Version } from '../batch';
import type { Links } from './links';
import type { KeyOf } from './numbering';
import { type DumpPost, type HistoryRow, tagsIn } from './tables';
import { toMarkdown } from '../to-markdown';

/** The history types 1 to 9 are these three parts, first as posted, then edited, then rolled back. */
const PARTS = ['title', 'markdown', 'tags'] as const;
const CLOSED = 10;
const REOPENED = 11;

/** From Stack Exchange's reasons for closing, old and new, to the nearest of ours. */
const REASONS: Record<string, number | undefined> = {
  1: DUPLICATE_REASON,
  101: DUPLICATE_REASON,
  2: 63,
  102: 63,
  4: 64,
  103: 64,
};

interface Context {
  links: Links;
  userKey: KeyOf;
}

function editsOf(rows: HistoryRow[]): HistoryRow[][] {
  const edits = new Map<string, HistoryRow[]>();
  for (const row of rows.filter(({ postHistoryTypeId: type }) => type < CLOSED)) {
    const key = row.revisionGUID || String(row.creationDate);
    edits.set(key, [...(edits.get(key) ?? []), row]);
  }
  return [...edits.values()];
}

const inOrder = (rows: HistoryRow[]): HistoryRow[] => rows.toSorted((a, b) => a.creationDate - b.creationDate);
const partOf = ({ postHistoryTypeId: type }: HistoryRow): (typeof PARTS)[number] | undefined =>
  type < CLOSED ? PARTS[(type - 1) % 3] : undefined;

/** The newest Markdown in a post's history, or else its HTML converted. */
export function markdownOf(post: DumpPost, history: HistoryRow[], links: Links): Promise<string> {
  const newest = inOrder(history).findLast((row) => partOf(row) === 'markdown');
  return links.rewrite(newest?.text || toMarkdown(post.body), post.body);
}

/** A post's revisions, ending in its present text. */
export async function revisionsOf(
  post: DumpPost,
  markdown: string,
  history: HistoryRow[],
  context: Context,
): Promise<ImportedEvent[]> {
  const { links, userKey } = context;
  const present: Version = { title: post.title, tags: tagsIn(post.tags), markdown };
  const first: ImportedEvent = {
    kind: post.parentId ? 'answered' : 'asked',
    actorId: userKey(post.ownerUserId),
    createdAt: post.creationDate,
    version: present,
  };
  const events = [first];
  let version = present;
  for (const rows of editsOf(inOrder(history))) {
    for (const row of rows) {
      const part = partOf(row) ?? 'title';
      version = {
        ...version,
        [part]:
          part === 'tags' ? tagsIn(row.text) : part === 'title' ? row.text : await links.rewrite(row.text, post.body),
      };
    }
    const [{ postHistoryTypeId: type, userId, creationDate, comment }] = rows as [HistoryRow];
    if (type <= 3 && events.length === 1) first.version = version;
    else if (type <= 6)
      events.push({ kind: 'edited', actorId: userKey(userId), createdAt: creationDate, note: comment, version });
    else events.push({ kind: 'rollback', actorId: userKey(userId), createdAt: creationDate, version });
  }
  // Without a history, all that is known of the edits is who made the last.
  if (events.length === 1 && history.length === 0 && post.lastEditDate)
    events.push({
      kind: 'edited',
      actorId: userKey(post.lastEditorUserId),
      createdAt: post.lastEditDate,
      version: present,
    });
  return events;
}

function originalIn(json: string): number | undefined {
  const id = /"OriginalQuestionIds":\s*\[\s*(\d{1,10})/.exec(json)?.[1];
  return id ? Number(id) : undefined;
}

/** Every closing and reopening. `listedOriginal` is what PostLinks.xml says that the question repeats. */
export async function closuresOf(
  post: DumpPost,
  history: HistoryRow[],
  listedOriginal: number | undefined,
  { links, userKey }: Context,
): Promise<ImportedEvent[]> {
  const closing = async (
    reason: number | undefined,
    original?: number,
  ): Promise<Pick<ImportedEvent, 'kind' | 'motive' | 'note'>> => {
    const note = reason === DUPLICATE_REASON ? await links.addressOf(original ?? listedOriginal ?? 0) : '';
    return { kind: 'closed', motive: note === undefined ? undefined : reason, note };
  };
  const events: ImportedEvent[] = [];
  for (const { postHistoryTypeId: type, userId, creationDate, comment, text } of inOrder(history)) {
    const cause = { actorId: userKey(userId), createdAt: creationDate };
    if (type === CLOSED) events.push({ ...cause, ...(await closing(REASONS[comment], originalIn(text))) });
    if (type === REOPENED) events.push({ ...cause, kind: 'reopened' });
  }
  // Nobody is known to have closed it, so this one is for the question's notice and not for its timeline.
  if (post.closedDate && events.at(-1)?.kind !== 'closed')
    events.push({ actorId: 0, createdAt: post.closedDate, ...(await closing(listedOriginal && DUPLICATE_REASON)) });
  return events;
}
