// Which posts one member's digest has.
import { DAY } from '../../../kernel/clock';
import { allOf, isIn, type Reader, type Sql, sql } from '../../../kernel/database';
import { type Access, reaches, readableAnswers, readableQuestions, within } from '../../3-content/access';
import { followedBy } from '../../3-content/follows';
import { unansweredQuestion } from '../../3-content/questions';
import { hasAnyTag, tagIdsUnder } from '../../3-content/tags';
import { mailedSinglyTo } from '../notifications';

const MOST_SHOWN = { followed: 20, answers: 10, others: 10, unanswered: 5 };
const UNANSWERED_DAYS = 60;
/** So many suggestions are remembered that no question is suggested twice. */
export const MOST_REMEMBERED = MOST_SHOWN.unanswered * UNANSWERED_DAYS;
/** A member's tags are those of their latest answers. */
const ANSWERS_CONSIDERED = 100;

export type SectionName = keyof typeof MOST_SHOWN;

/** The posts that are shown, and how many more there are. */
export type Content = Record<SectionName, { ids: number[]; more: number }>;

interface Scope {
  userId: number;
  since: number;
  until: number;
  wantsAll: boolean;
  /** Unanswered questions that earlier digests had. */
  suggested: number[];
}

const NOTHING = { ids: [], more: 0 };

/** `rest` is what follows FROM. */
async function firstOf(db: Reader, name: SectionName, id: Sql, rest: Sql): Promise<Content[SectionName]> {
  const rows = await db.query<{ id: number; total: number }>(
    sql`SELECT ${id} AS id, count(*) OVER () AS total FROM ${rest} LIMIT ${MOST_SHOWN[name]}`,
  );
  return { ids: rows.map((row) => row.id), more: (rows[0]?.total ?? 0) - rows.length };
}

/** A held post is news when it is approved. */
const approvedIn = ({ since, until }: Scope): Sql =>
  sql`SELECT post_id FROM review_items WHERE published_at > ${since} AND published_at <= ${until}`;

const writtenIn = ({ since, until }: Scope, table: Sql): Sql =>
  sql`${table}.created_at > ${since} AND ${table}.created_at <= ${until}
    AND ${table}.id NOT IN (SELECT post_id FROM review_items WHERE published_at > ${until})`;

/** The indexes of `questions` by time start with this column. */
const PINNED_OR_NOT = sql`pinned IN (false, true)`;

function newQuestions(
  db: Reader,
  access: Access,
  scope: Scope,
  name: SectionName,
  only: Sql,
): Promise<Content[SectionName]> {
  const listed = readableQuestions(access, 'listed');
  const written = sql`SELECT id FROM questions WHERE ${listed} AND ${PINNED_OR_NOT} AND ${writtenIn(scope, sql`questions`)}`;
  const condition = allOf(listed, only, sql`author_id <> ${scope.userId}`, sql`NOT ${mailedSinglyTo(scope.userId)}`);
  return firstOf(
    db,
    name,
    sql`questions.id`,
    sql`(${written} UNION ${approvedIn(scope)}) AS news CROSS JOIN questions WHERE questions.id = news.id AND ${condition}
      ORDER BY score DESC, questions.id DESC`,
  );
}

/** Answers to a member's own questions have a mail of their own. */
function newAnswers(db: Reader, access: Access, scope: Scope): Promise<Content[SectionName]> {
  const { userId } = scope;
  const condition = allOf(
    sql`questions.id = followed.object_id AND answers.question_id = questions.id`,
    readableQuestions(access, 'listed'),
    readableAnswers(access, 'published'),
    sql`questions.author_id <> ${userId} AND answers.author_id <> ${userId}`,
    sql`(${writtenIn(scope, sql`answers`)}) OR answers.id IN (${approvedIn(scope)})`,
  );
  return firstOf(
    db,
    'answers',
    sql`answers.id`,
    sql`(${followedBy(userId, 'question')}) AS followed CROSS JOIN questions CROSS JOIN answers WHERE ${condition}
      ORDER BY answers.score DESC, answers.id DESC`,
  );
}

function tagsAnsweredIn(db: Reader, userId: number): Promise<number[]> {
  const answered = sql`SELECT question_id FROM answers WHERE author_id = ${userId} AND status = 'normal'
    ORDER BY created_at DESC LIMIT ${ANSWERS_CONSIDERED}`;
  return db.values(tagIdsUnder(sql`id IN (SELECT tag_id FROM question_tags WHERE question_id IN (${answered}))`));
}

/** Those that are not suggested today have their turn in a later digest, so none counts as `more`. */
async function unanswered(
  db: Reader,
  access: Access,
  scope: Scope,
  isFollowed: Sql,
  shown: number[],
): Promise<Content[SectionName]> {
  const { userId, until, suggested } = scope;
  const answerable = within(access, ({ id }) => reaches(access, id, 'answer'));
  const condition = allOf(
    readableQuestions(answerable, 'listed'),
    unansweredQuestion,
    sql`${PINNED_OR_NOT} AND created_at > ${until - UNANSWERED_DAYS * DAY} AND created_at <= ${until}`,
    sql`author_id <> ${userId} AND NOT (id ${isIn([...shown, ...suggested])})`,
    sql`${isFollowed} OR ${hasAnyTag(await tagsAnsweredIn(db, userId), 'walk')}`,
  );
  const newest = sql`SELECT id FROM questions WHERE ${condition} ORDER BY created_at DESC LIMIT ${MOST_SHOWN.unanswered}`;
  return { ids: await db.values(newest), more: 0 };
}

export async function findContent(db: Reader, access: Access, scope: Scope): Promise<Content> {
  const { userId, wantsAll } = scope;
  const tagIds = await db.values(tagIdsUnder(sql`id IN (${followedBy(userId, 'tag')})`));
  const isFollowed = sql`(${hasAnyTag(tagIds, 'walk')}
    OR questions.space_id IN (SELECT space_id FROM space_choices WHERE user_id = ${userId} AND choice = 'follow'))`;

  const followed = await newQuestions(db, access, scope, 'followed', isFollowed);
  const others = wantsAll ? await newQuestions(db, access, scope, 'others', sql`NOT ${isFollowed}`) : NOTHING;
  return {
    followed,
    answers: await newAnswers(db, access, scope),
    others,
    unanswered: await unanswered(db, access, scope, isFollowed, [...followed.ids, ...others.ids]),
  };
}
