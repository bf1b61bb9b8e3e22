import type { CountQuery, FactsFilter, PostCount, PostFacts } from '@askloom/sdk/contract';
import { type PluginFolder, readsRestricted } from '../../../host';
import { allOf, isIn, loaded, raw, type Reader, type Sql, sql, unindexed } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { notBot } from '../../2-members/accounts';
import {
  type Access,
  pluginAccess,
  readableAnswers,
  readableComments,
  readableQuestions,
} from '../../3-content/access';
import { underTags } from '../../3-content/tags';

type PostType = CountQuery['type'];
type Flag = 'isArticle' | 'isClosed' | 'isListed';
/** SQLite gives a flag as a number. */
type FactsRow = Omit<PostFacts, 'type' | 'tagIds' | Flag> & Record<Flag, boolean | number>;

const THREAD_POSTS = ['question', 'answer'] as const;
const USUAL_LIMIT = 500;
const MOST_GROUPS = 100_000;

/** Each type is read from its own table, so that no text is touched. */
const SOURCES: Record<PostType, { post: Sql; tables: Sql; isAccepted: Sql }> = {
  question: { post: sql`questions`, tables: sql`questions`, isAccepted: sql`accepted_answer_id IS NOT NULL` },
  answer: {
    post: sql`answers`,
    tables: sql`answers JOIN questions ON questions.id = answers.question_id`,
    isAccepted: sql`answers.id = coalesce(accepted_answer_id, 0)`,
  },
  comment: {
    post: sql`comments`,
    tables: sql`comments JOIN questions ON questions.id = comments.question_id
      LEFT JOIN answers ON answers.id = comments.post_id`,
    isAccepted: sql`false`,
  },
};

const IS_MEMBER = sql`users.status <> 'deleted' AND ${notBot}`;
const MAIN_TAG = sql`coalesce(tags.main_tag_id, tags.id)`;
const TAGS_OF_QUESTIONS = sql`question_tags JOIN tags ON tags.id = question_tags.tag_id`;

function matching(access: Access, type: PostType, filter: FactsFilter, spaceId = sql`questions.space_id`): Sql {
  const { post, isAccepted } = SOURCES[type];
  const { authorId, createdFrom, createdBefore, spaceIds, tagId } = filter;
  const is = (wanted: boolean | undefined, condition: Sql): Sql | false =>
    wanted !== undefined && sql`${raw(wanted ? '' : 'NOT')} (${condition})`;
  return allOf(
    readableQuestions(access, 'published'),
    type !== 'question' && sql`answers.id IS NULL OR ${readableAnswers(access, 'published')}`,
    type === 'comment' && readableComments,
    authorId !== undefined && sql`${post}.author_id = ${authorId}`,
    createdFrom !== undefined && sql`${post}.created_at >= ${createdFrom}`,
    createdBefore !== undefined && sql`${post}.created_at < ${createdBefore}`,
    spaceIds && sql`${spaceId} ${isIn(spaceIds)}`,
    tagId !== undefined && underTags(sql`id = ${tagId}`),
    is(filter.isByMember, sql`EXISTS (SELECT 1 FROM users WHERE users.id = ${post}.author_id AND ${IS_MEMBER})`),
    is(filter.isAccepted, isAccepted),
    is(filter.isArticle, sql`questions.is_article`),
    is(filter.isListed, sql`NOT questions.unlisted`),
    is(filter.isClosed, sql`questions.status = 'closed'`),
    is(filter.isAnswered, sql`questions.answer_count > 0`),
  );
}

async function loadTagIds(db: Reader, questionIds: number[]): Promise<Map<number, number[]>> {
  const links = await db.query<{ questionId: number; tagId: number }>(
    sql`SELECT DISTINCT question_id, ${MAIN_TAG} AS tag_id FROM ${TAGS_OF_QUESTIONS}
      WHERE question_id ${isIn(questionIds)} ORDER BY 2`,
  );
  const tagIds = new Map<number, number[]>(questionIds.map((id) => [id, []]));
  for (const { questionId, tagId } of links) loaded(tagIds, questionId).push(tagId);
  return tagIds;
}

async function loadFacts(
  db: Reader,
  access: Access,
  type: PostFacts['type'],
  { filter = {}, idIs, limit }: { filter?: FactsFilter; idIs: Sql; limit: number },
): Promise<PostFacts[]> {
  const { post, tables } = SOURCES[type];
  // Or each step of a walk would gather whole spaces and sort them.
  const condition = matching(access, type, filter, unindexed('questions.space_id'));
  const rows = await db.query<FactsRow>(
    sql`SELECT ${post}.id, ${post}.author_id, ${post}.created_at, ${post}.edited_at, ${post}.editor_id, ${post}.score,
        ${post}.version, questions.id AS question_id, is_article, space_id, view_count AS views, answer_count, accepted_answer_id,
        questions.status = 'closed' AS is_closed, NOT unlisted AS is_listed,
        (SELECT min(created_at) FROM answers
          WHERE answers.question_id = questions.id AND ${readableAnswers(access, 'published')}) AS first_answer_at,
        (SELECT created_at FROM answers WHERE answers.id = accepted_answer_id) AS accepted_answer_at
      FROM ${tables} WHERE ${post}.id ${idIs} AND ${condition} ORDER BY ${post}.id LIMIT ${limit}`,
  );
  if (rows.length === 0) return [];
  const tagIds = await loadTagIds(db, [...new Set(rows.map(({ questionId }) => questionId))]);
  return rows.map((row) => ({
    ...row,
    type,
    tagIds: loaded(tagIds, row.questionId),
    isArticle: Boolean(row.isArticle),
    isClosed: Boolean(row.isClosed),
    isListed: Boolean(row.isListed),
  }));
}

function countPosts(db: Reader, access: Access, query: CountQuery): Promise<PostCount[]> {
  const { post, tables } = SOURCES[query.type];
  const key = { authorId: sql`${post}.author_id`, spaceId: sql`questions.space_id`, tagId: MAIN_TAG }[query.by];
  const condition = matching(access, query.type, query);
  // A question may have both a tag and its synonym.
  const posts =
    query.by === 'tagId'
      ? sql`SELECT DISTINCT ${key} AS id, ${post}.score, ${post}.id AS post_id
          FROM ${tables}, ${TAGS_OF_QUESTIONS} WHERE question_tags.question_id = questions.id AND ${condition}`
      : sql`SELECT ${key} AS id, ${post}.score FROM ${tables} WHERE ${condition}`;
  return db.query(
    sql`SELECT id, count(*) AS count, sum(score) AS score FROM (${posts}) AS counted
      GROUP BY id ORDER BY 2 DESC, id LIMIT ${query.limit ?? MOST_GROUPS}`,
  );
}

/** What plugins learn of posts without their texts: enough to find those that need care, and to count them. */
export function provideFacts(site: Site): void {
  const { services } = site.plugins;
  const accessOf = (plugin: PluginFolder): Promise<Access> => pluginAccess(site, readsRestricted(plugin));
  const factsOf = async (
    plugin: PluginFolder,
    types: readonly PostFacts['type'][],
    wanted: Parameters<typeof loadFacts>[3],
  ): Promise<PostFacts[]> => {
    const access = await accessOf(plugin);
    const lists = await Promise.all(types.map((type) => loadFacts(site.db.backgroundReader, access, type, wanted)));
    return lists
      .flat()
      .sort((a, b) => a.id - b.id)
      .slice(0, wanted.limit);
  };

  services.provide('content.getFacts', ({ ids }, { plugin }) =>
    factsOf(plugin, THREAD_POSTS, { idIs: isIn(ids), limit: ids.length }),
  );
  services.provide('content.listFacts', ({ type, after = 0, limit = USUAL_LIMIT, ...filter }, { plugin }) =>
    factsOf(plugin, type ? [type] : THREAD_POSTS, { filter, idIs: sql`> ${after}`, limit }),
  );
  services.provide('content.countPosts', async (query, { plugin }) =>
    countPosts(site.db.backgroundReader, await accessOf(plugin), query),
  );
}
