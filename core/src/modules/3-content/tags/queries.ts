import { foldText, type TagOrder, tagSlugOf } from '@askloom/sdk/contract';
import {
  allOf,
  type CacheDefinition,
  contains,
  flagged,
  isIn,
  keyed,
  loaded,
  type Page,
  pageClause,
  type PageRange,
  type Reader,
  sql,
  type Sql,
  startsWith,
  type Tx,
} from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Access, mayRead, reachesAll, readableTags } from '../access';
import { type Revision, tagIdsOf } from '../posts';
import { lockTags, questionTags, selectTags, type Tag, tagMerges, tags, type TagSubject, tagSubject } from './model';
import { countedFor, countsInSpaces } from './spaces';

const SUGGESTIONS = 10;
const TAGS: CacheDefinition<Tag> = { max: 10_000 };
const TAG_LISTS: CacheDefinition<Tag[]> = { max: 1000 };

const ORDERS: Record<TagOrder, Sql> = {
  popular: sql`question_count DESC, id`,
  name: sql`slug`,
  newest: sql`id DESC`,
};

/** The id of the tag that has a slug, or else of the one that had it last. A tag's revisions hold its former slugs. */
function idOfSlug(typed: string): Sql {
  const slug = tagSlugOf(typed);
  return sql`coalesce((SELECT id FROM tags WHERE slug = ${slug}), (SELECT subject_id FROM revisions
    WHERE subject_type = 'tag' AND slug = ${slug} AND status IN ('applied', 'approved') ORDER BY id DESC LIMIT 1))`;
}

const named = (typed: string): Sql => sql`id = ${idOfSlug(typed)}`;

/** The tags that meet a condition, of those that are known in the viewer's spaces. */
function selectKnown(db: Reader, access: Access, condition: Sql): Promise<Tag[]> {
  return selectTags(db, sql`WHERE ${allOf(condition, readableTags(access))} ORDER BY slug`);
}

/** This and the next three find a deleted tag too. */
export async function findTag(db: Reader, access: Access, id: number): Promise<Tag | undefined> {
  return (await selectKnown(db, access, sql`id = ${id}`))[0];
}

export async function lockTag(tx: Tx, access: Access, id: number): Promise<Tag | undefined> {
  await lockTags(tx, 'alone');
  return findTag(tx, access, id);
}

export async function findTagBySlug(db: Reader, access: Access, typed: string): Promise<Tag | undefined> {
  return (await selectKnown(db, access, named(typed)))[0];
}

/** Whoever may know of it. */
export async function findAnyTagBySlug(db: Reader, typed: string): Promise<Tag | undefined> {
  return (await selectTags(db, sql`WHERE ${named(typed)}`))[0];
}

/** A tag that does not exist and one that the viewer may not read get the same refusal. */
export function readableTag(access: Access, tag: Tag | undefined, status?: number): TagSubject {
  if (!tag || !mayRead(access, tagSubject(tag))) throw new Refusal('error.tag.not_found', { status });
  return tagSubject(tag);
}

export function loadTags(db: Reader, ids: number[]): Promise<Tag[]> {
  return selectTags(db, sql`WHERE ${keyed(tags, 'id', ids)} ORDER BY slug`);
}

export function loadKnownTags(db: Reader, access: Access, ids: number[]): Promise<Tag[]> {
  return selectKnown(db, access, keyed(tags, 'id', ids));
}

/** A revision's tags, after every merge that has been made since. */
export async function currentTagsOf(db: Reader, revision: Revision): Promise<Tag[]> {
  const merges = await db.select(tagMerges, sql`WHERE created_at >= ${revision.createdAt} ORDER BY id`);
  const ids = tagIdsOf(revision).map((first) =>
    merges.reduce((id, { sourceId, targetId }) => (id === sourceId ? targetId : id), first),
  );
  return withoutMerged(await loadTags(db, ids));
}

export function withoutMerged(given: Tag[]): Tag[] {
  const current = given.map((tag) => (tag.merged && tag.main) || tag);
  return [...new Map(current.map((tag) => [tag.id, tag])).values()];
}

/** As `idOfSlug`, for any number of slugs. */
export function tagsNamed(db: Reader, access: Access, typed: string[]): Promise<Tag[]> {
  const isWanted = sql`slug ${isIn(typed.map(tagSlugOf))}`;
  const lastUses = sql`SELECT max(id) FROM revisions WHERE subject_type = 'tag' AND ${isWanted}
    AND status IN ('applied', 'approved') AND NOT EXISTS (SELECT 1 FROM tags WHERE slug = revisions.slug) GROUP BY slug`;
  const ids = sql`SELECT id FROM tags WHERE ${isWanted} UNION SELECT subject_id FROM revisions WHERE id IN (${lastUses})`;
  return selectKnown(db, access, sql`id IN (${ids}) AND NOT deleted`);
}

export function synonymsOf(db: Reader, access: Access, mainId: number): Promise<Tag[]> {
  return selectKnown(db, access, sql`main_tag_id = ${mainId}`);
}

/** Each question's tags: recommended ones first, then reserved ones, then the newest. */
export async function loadQuestionTags(db: Reader, questionIds: number[]): Promise<Map<number, Tag[]>> {
  const links =
    questionIds.length > 0
      ? await db.select(questionTags, sql`WHERE ${keyed(questionTags, 'questionId', questionIds)}`)
      : [];
  const found = await db.cachedByIds(
    TAGS,
    links.map(({ tagId }) => tagId),
    (ids) => loadTags(db, ids),
  );

  const byQuestion = new Map<number, Tag[]>(questionIds.map((id) => [id, []]));
  for (const { questionId, tagId } of links) loaded(byQuestion, questionId).push(loaded(found, tagId));
  for (const list of byQuestion.values()) {
    list.sort(
      (a, b) => Number(b.recommended) - Number(a.recommended) || Number(b.reserved) - Number(a.reserved) || b.id - a.id,
    );
  }
  return byQuestion;
}

export async function loadTagSlugs(db: Reader, questionId: number): Promise<string[]> {
  return loaded(await loadQuestionTags(db, [questionId]), questionId).map(({ slug }) => slug);
}

/** A subquery for the main tags of the tags that meet a condition. */
const mainsOf = (condition: Sql): Sql =>
  sql`SELECT coalesce(main_tag_id, id) FROM tags WHERE NOT deleted AND (${condition})`;

/** A subquery for the tags that meet a condition, and those that mean the same. */
export function tagIdsUnder(condition: Sql): Sql {
  return sql`SELECT id FROM tags WHERE id IN (${mainsOf(condition)}) OR main_tag_id IN (${mainsOf(condition)})`;
}

/** A condition on `questions`: it has one of the tags that meet a condition, or one that means the same. */
export function underTags(condition: Sql): Sql {
  return sql`questions.id IN (SELECT question_id FROM question_tags WHERE tag_id IN (${tagIdsUnder(condition)}))`;
}

/** The main tag that a slug stands for, and then its synonyms. None for an unknown one. */
export function familyOf(db: Reader, typed: string): Promise<Tag[]> {
  const main = mainsOf(named(typed));
  return db.cached(TAG_LISTS, `[${typed}]`, () =>
    db.select(tags, sql`WHERE id IN (${main}) OR main_tag_id IN (${main}) ORDER BY main_tag_id IS NOT NULL`),
  );
}

/** Returns a test of whether a question with these tags is under another, by any of its names. */
export function isUnderAmong(db: Reader, given: string[]): (slug: string) => Promise<boolean> {
  const mainOf = async (slug: string): Promise<number | undefined> => (await familyOf(db, slug))[0]?.id;
  return async (slug) => {
    if (given.some((one) => tagSlugOf(one) === tagSlugOf(slug))) return true;
    const main = await mainOf(slug);
    return main !== undefined && (await Promise.all(given.map(mainOf))).includes(main);
  };
}

/**
 * A condition on `questions`: it has one of these tags. To `walk` is to test each question in the list's own
 * order, which finds a page of a common tag sooner than sorting all of that tag's questions.
 */
export function hasAnyTag(ids: number[], how: 'walk' | 'gather'): Sql {
  return how === 'gather'
    ? sql`questions.id IN (SELECT question_id FROM question_tags WHERE tag_id ${isIn(ids)})`
    : sql`(SELECT count(*) FROM question_tags WHERE question_id = questions.id AND +tag_id ${isIn(ids)}) > 0`;
}

/** The keys of a typed tag and of those that mean the same. If the viewer knows no such tag, another spelling will do. */
export function tagIdsMeantBy(db: Reader, access: Access, typed: string): Promise<number[]> {
  const isKnown = sql`EXISTS (SELECT 1 FROM tags WHERE ${allOf(named(typed), readableTags(access))})`;
  const isAlike = allOf(sql`slug_key = ${foldText(tagSlugOf(typed))}`, readableTags(access), sql`NOT ${isKnown}`);
  return db.values(tagIdsUnder(sql`${named(typed)} OR ${isAlike}`));
}

/** Main tags only. The whole slug of a synonym finds its main tag, and so does a former one. */
export async function listTags(
  db: Reader,
  access: Access,
  { filter, order, onlyUsed }: { filter: string; order: TagOrder; onlyUsed: boolean },
  range: PageRange,
): Promise<Page<Tag>> {
  const text = filter.trim();
  const slug = tagSlugOf(text);
  const condition = sql`NOT deleted AND main_tag_id IS NULL
    AND (slug_key ${contains(foldText(slug))} OR name_key ${contains(foldText(text))}
      OR id IN (${mainsOf(allOf(named(slug), readableTags(access)))}))`;
  if (reachesAll(access) && !onlyUsed) return db.page(tags, condition, ORDERS[order], range);

  const source = sql`tags LEFT JOIN (${countsInSpaces(access)}) AS counts ON counts.tag_id = tags.id
    WHERE ${allOf(condition, onlyUsed ? sql`listed > 0` : readableTags(access))}`;
  const sort = order === 'popular' ? sql`coalesce(listed, 0) DESC, id` : ORDERS[order];
  const [count = 0] = await db.values(sql`SELECT count(*) FROM ${source}`);
  const rows = await db.selectFrom(tags, sql`${source} ORDER BY ${sort} ${pageClause(range)}`);
  return { count, rows: await countedFor(db, access, rows) };
}

/** The main tags for what someone has typed so far. */
export function suggestTags(db: Reader, access: Access, typed: string, limit = SUGGESTIONS): Promise<Tag[]> {
  const text = typed.trim();
  if (text === '') return db.select(tags, sql`WHERE recommended ORDER BY slug`);
  const slug = tagSlugOf(text);
  const key = foldText(slug);
  const matches = sql`slug_key ${startsWith(key)} OR name_key ${startsWith(foldText(text))} OR ${named(slug)}`;
  return db.select(
    tags,
    sql`WHERE id IN (${mainsOf(allOf(matches, readableTags(access)))}) AND ${allOf(readableTags(access))}
      ORDER BY recommended DESC, reserved DESC, id IN (${mainsOf(named(slug))}) DESC, slug_key = ${key} DESC,
        slug LIMIT ${limit}`,
  );
}

/** The tags that an admin has made recommended or reserved. Every page has them, so other tags' counts are not read. */
export function listMarkedTags(db: Reader): Promise<Tag[]> {
  const idsOf = (mark: 'recommended' | 'reserved'): Promise<number[]> =>
    db.ids(sql`SELECT id FROM tags WHERE ${flagged(tags, mark)}`);
  return db.cached(TAG_LISTS, '', async () =>
    loadTags(db, [...(await idsOf('recommended')), ...(await idsOf('reserved'))]),
  );
}
