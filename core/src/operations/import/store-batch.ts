import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import { insertAll, isIn, reserveKeys, type RowOf, sql, type Table, type Tx } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { type Body, type StoredText, texts as postTexts } from '../../modules/1-base/texts';
import { uploadsIn } from '../../modules/2-members/uploads';
import { isCounted } from '../../modules/3-content/access';
import {
  activities,
  announceChange,
  recordUploadUses,
  renderBodies,
  revisions,
  snapshotWith,
  storeTexts,
} from '../../modules/3-content/posts';
import { loadQuestions, moveTotals, questions } from '../../modules/3-content/questions';
import { countInSpaces, introduceTags, lockTags, questionTags, tagNames, tags } from '../../modules/3-content/tags';
import { recount } from '../check';
import { editsIn, type ImportBatch, type ImportedTag, PLAIN_TABLES } from './batch';
import { storeMembers } from './store-members';

/** Each text of a batch as HTML, by the thing that holds it. */
type Bodies = Map<object, Body>;

export async function renderBatch(site: Site, { texts, members, tags }: ImportBatch): Promise<Bodies> {
  const [withBios, described] = [members.filter(({ bio }) => bio), tags.filter(({ markdown }) => markdown)];
  const bodies = await renderBodies(site, [...texts, ...withBios.map(({ bio }) => ({ markdown: bio })), ...described]);
  return new Map([...texts, ...withBios, ...described].map((owner, index) => [owner, bodies[index] as Body]));
}

/** Bios and descriptions take whatever keys come next. Returns those. */
async function storeBodies(site: Site, tx: Tx, batch: ImportBatch, bodies: Bodies): Promise<Map<object, number>> {
  const unnumbered = [...batch.members, ...batch.tags].filter((owner) => bodies.has(owner));
  const base = await reserveKeys(tx, postTexts, unnumbered.length);
  const ids = new Map(unnumbered.map((owner, index) => [owner, base + 1 + index]));
  const bodyOf = (owner: object): Body => bodies.get(owner) as Body;
  await storeTexts(site, tx, [
    ...batch.texts.map((text) => ({ ...text, ...bodyOf(text) })),
    ...[...ids].map(([owner, id]) => ({
      id,
      type: 'bio' in owner ? ('bio' as const) : ('tag' as const),
      ...bodyOf(owner),
    })),
  ]);
  return ids;
}

/** Returns the events of the tags that are new. One that the site has already stays as it is. */
async function storeTags(
  tx: Tx,
  given: ImportedTag[],
  descriptionIds: Map<object, number>,
): Promise<ImportBatch['events']> {
  const events: ImportBatch['events'] = [];
  if (given.length > 0) await tx.lockName('new tags');
  for (const tag of given) {
    const { events: own, spaceIds = [DEFAULT_SPACE_ID], ...columns } = tag;
    const details = {
      ...columns,
      ...editsIn(own),
      markdown: undefined,
      ...tagNames(tag.slug, tag.name),
      descriptionId: descriptionIds.get(tag),
    };
    const known = Object.entries(details).filter(([, value]) => value !== undefined);
    const stored = await tx.insertIfNew(tags, Object.fromEntries(known) as typeof details);
    if (!stored) continue;
    for (const spaceId of spaceIds) await introduceTags(tx, [stored], spaceId);
    events.push(...own.map((event) => ({ ...event, subjectType: 'tag' as const, subjectId: stored.id })));
  }
  return events;
}

type TagsOf = (slugs?: string[]) => RowOf<typeof tags>[];

async function loadTags(tx: Tx, { questions, events }: ImportBatch): Promise<TagsOf> {
  const slugs = new Set([
    ...questions.flatMap((question) => question.tags),
    ...events.flatMap(({ version }) => version?.tags ?? []),
  ]);
  const bySlug = new Map((await tx.select(tags, sql`WHERE slug ${isIn([...slugs])}`)).map((tag) => [tag.slug, tag]));
  return (wanted = []) => [...new Set(wanted)].flatMap((slug) => bySlug.get(slug) ?? []);
}

async function storeQuestions(tx: Tx, given: ImportBatch['questions'], tagsOf: TagsOf): Promise<void> {
  if (given.length === 0) return;
  await lockTags(tx, 'alone');
  await insertAll(tx, questions, given);
  await insertAll(
    tx,
    questionTags,
    given.flatMap(({ id, tags: slugs }) => tagsOf(slugs).map((tag) => ({ questionId: id, tagId: tag.id }))),
  );

  // Counted here, since a recount of a tag after every batch would take longer and longer.
  const gains = new Map<string, { id: number; spaceId: number; listed: number; isUsed: boolean }>();
  for (const { spaceId = DEFAULT_SPACE_ID, status, unlisted = false, tags: slugs } of given) {
    for (const id of new Set(tagsOf(slugs).flatMap((tag) => [tag.id, tag.mainTagId ?? tag.id]))) {
      const gain = gains.get(`${id} ${spaceId}`) ?? { id, spaceId, listed: 0, isUsed: false };
      gain.listed += Number(isCounted({ status, unlisted }));
      gain.isUsed ||= status !== 'deleted';
      gains.set(`${id} ${spaceId}`, gain);
    }
  }
  await countInSpaces(tx, [...gains.values()]);
  const used = [...gains.values()].filter(({ isUsed }) => isUsed).map(({ id }) => id);
  await tx.query(
    sql`UPDATE tags SET question_count = (SELECT sum(question_count) FROM tag_spaces WHERE tag_id = tags.id), deleted = false
      WHERE id ${isIn(used)}`,
  );
}

/** Timelines are read in order of key, so the events go in by time. */
async function storeEvents(tx: Tx, given: ImportBatch['events'], tagsOf: TagsOf): Promise<void> {
  const events = given.toSorted((a, b) => a.createdAt - b.createdAt || Number(!a.version) - Number(!b.version));
  const edits = events.filter(({ version }) => version);
  const base = await reserveKeys(tx, revisions, edits.length);
  const revisionIds = new Map(edits.map((edit, index) => [edit, base + 1 + index]));
  const rows = edits.map(({ subjectType, subjectId, actorId, createdAt, note = '', version, isWaiting }, index) =>
    Object.assign(snapshotWith({ ...version, tags: tagsOf(version?.tags) }), {
      id: base + 1 + index,
      subjectType,
      subjectId,
      authorId: actorId,
      createdAt,
      summary: note,
      status: isWaiting ? ('waiting' as const) : ('applied' as const),
    }),
  );
  await insertAll(tx, revisions, rows);
  const ofPosts = rows.filter(({ subjectType }) => subjectType !== 'tag');
  await recordUploadUses(
    tx,
    ofPosts.map(({ subjectId: id, markdown }) => ({ id, uploads: uploadsIn(markdown) })),
  );
  const onTimeline = events.filter(({ isWaiting }) => !isWaiting);
  await insertAll(
    tx,
    activities,
    onTimeline.map((event) => Object.assign({}, event, { note: event.note ?? '', revisionId: revisionIds.get(event) })),
  );
}

/** Writes past the modules' commands, so no rule refuses a row, and nobody is told of one. */
export async function storeBatch(site: Site, tx: Tx, batch: ImportBatch, bodies: Bodies): Promise<void> {
  for (const work of batch.first) await work(tx);
  const textIds = await storeBodies(site, tx, batch, bodies);
  await storeMembers(site, tx, batch.members, textIds);
  const tagEvents = await storeTags(tx, batch.tags, textIds);
  const tagsOf = await loadTags(tx, batch);
  await storeQuestions(tx, batch.questions, tagsOf);
  for (const [name, table] of Object.entries(PLAIN_TABLES) as [keyof typeof PLAIN_TABLES, Table][])
    await insertAll(tx, table, batch.rows[name] ?? [], { skipDuplicates: true });
  await storeEvents(tx, [...tagEvents, ...batch.events], tagsOf);
  for (const work of batch.after) await work(tx);

  const idsOf = (type: StoredText['type']): number[] =>
    batch.texts.filter((text) => text.type === type).map(({ id }) => id);
  await recount(tx, { questions: idsOf('question'), answers: idsOf('answer'), comments: idsOf('comment') });
  await moveTotals(tx, [], [...(await loadQuestions(tx, idsOf('question'))).values()]);
  announceChange(site, tx, [...idsOf('question'), ...idsOf('answer')]);
}
