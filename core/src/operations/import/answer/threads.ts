import { SECOND } from '../../../kernel/clock';
import { loaded, type RowOf, sql } from '../../../kernel/database';
import type { ReviewItem } from '../../../modules/1-base/review-items';
import { reasonNamed } from '../../../modules/3-content/posts';
import type { Question } from '../../../modules/3-content/questions';
import { EMOJIS } from '../../../modules/4-participation/reactions';
import { type ImportBatch, slugFrom } from '../batch';
import type { AnyStagedTable } from '../staging';
import { Histories, tagsInRevision } from './history';
import type { AnswerContext } from './members';
import {
  listIn,
  objectIn,
  oldAnswers,
  oldBookmarks,
  oldComments,
  oldConfig,
  oldFlags,
  oldMeta,
  type oldQuestions,
  oldReviews,
  oldTagging,
  oldTags,
  STATUS,
} from './tables';

type OldQuestion = RowOf<typeof oldQuestions>;
type ItemTarget = Pick<ReviewItem, 'userId'> & { postId: number; questionId: number; answerId?: number };

const VOTES: Record<string, number | undefined> = { vote_up: 1, vote_down: -1 };
/** A tag that is this near in time to a revision was created by the same save. */
const SAME_SAVE_MS = 5 * SECOND;

const statusOf = ({ status }: { status: number }): 'normal' | 'deleted' | 'pending' =>
  status === STATUS.deleted ? 'deleted' : status === STATUS.pending ? 'pending' : 'normal';

type Under<StagedTable extends AnyStagedTable> = (id: number) => RowOf<StagedTable>[];

/** Everything that hangs on one batch of questions. */
interface ThreadRows extends AnswerContext {
  answersOf: Under<typeof oldAnswers>;
  commentsOf: Under<typeof oldComments>;
  taggingOf: Under<typeof oldTagging>;
  metaOf: Under<typeof oldMeta>;
  bookmarksOf: Under<typeof oldBookmarks>;
  flagsOf: Under<typeof oldFlags>;
  reviewsOf: Under<typeof oldReviews>;
  tags: Map<number, RowOf<typeof oldTags>>;
  histories: Histories;
  reasonOf: (configId: unknown) => ReturnType<typeof reasonNamed>;
  membersAmong: (given: unknown) => Promise<number[]>;
}

async function loadBatch(context: AnswerContext, questionIds: number[]): Promise<ThreadRows> {
  const { staging } = context;
  const answersOf = await staging.under(oldAnswers, 'questionId', questionIds);
  const postIds = [...questionIds, ...questionIds.flatMap(answersOf).map(({ id }) => id)];
  const commentsOf = await staging.under(oldComments, 'objectId', postIds);
  const ids = [...postIds, ...postIds.flatMap(commentsOf).map(({ id }) => id)];
  const taggingOf = await staging.under(oldTagging, 'objectId', questionIds);
  const reasons = await staging.db.select(oldConfig, sql`WHERE key LIKE 'reason.%'`);
  return {
    ...context,
    answersOf,
    commentsOf,
    taggingOf,
    tags: await staging.db.byIds(
      oldTags,
      questionIds.flatMap(taggingOf).map(({ tagId }) => tagId),
    ),
    histories: await Histories.load(context, ids),
    metaOf: await staging.under(oldMeta, 'objectId', postIds),
    bookmarksOf: await staging.under(oldBookmarks, 'objectId', questionIds),
    flagsOf: await staging.under(oldFlags, 'objectId', ids),
    reviewsOf: await staging.under(oldReviews, 'objectId', postIds),
    reasonOf: (configId: unknown) => reasonNamed(reasons.find(({ id }) => id === configId)?.key ?? ''),
    membersAmong: (given: unknown) =>
      staging.db.values(
        sql`SELECT user.id FROM json_each(${JSON.stringify(listIn(given).map(Number))}) AS given JOIN user ON user.id = given.value ORDER BY given.key`,
      ),
  };
}

function packVotesAndFlags(
  loadedRows: ThreadRows,
  type: 'question' | 'answer' | 'comment',
  target: ItemTarget,
  batch: ImportBatch,
): void {
  const objectId = target.postId;
  for (const { kind, userId, createdAt } of loadedRows.histories.activitiesOf(objectId)) {
    const value = VOTES[kind.replace(`${type}.`, '')];
    if (value) batch.add('votes', { objectType: type, objectId, userId, value, createdAt }, 'votes');
    if (kind === 'question.follow')
      batch.add('follows', { objectType: 'question', objectId, userId, createdAt }, 'follows');
  }
  for (const { userId: flaggerId, reportType, content: note, createdAt } of loadedRows.flagsOf(objectId)) {
    const reason = loadedRows.reasonOf(reportType) ?? reasonNamed('reason.something');
    batch.add(
      'reviewItems',
      { ...target, queue: 'flagged_post', flaggerId, motive: reason, note, outcome: 'waiting', createdAt },
      'open flags',
    );
  }
}

/** What questions and answers have alike. */
async function packPost(
  loadedRows: ThreadRows,
  post: RowOf<typeof oldAnswers> | OldQuestion,
  batch: ImportBatch,
): Promise<void> {
  const { id: postId, userId, createdAt } = post;
  const thread = 'questionId' in post ? { questionId: post.questionId, answerId: postId } : { questionId: postId };
  packVotesAndFlags(loadedRows, 'questionId' in post ? 'answer' : 'question', { ...thread, postId, userId }, batch);
  if (post.status === STATUS.pending) {
    const note = loadedRows.reviewsOf(postId).at(-1)?.reason ?? '';
    batch.add('reviewItems', { ...thread, postId, userId, queue: 'queued_post', note, outcome: 'waiting', createdAt });
  }

  const summary = loadedRows.metaOf(postId).findLast(({ key }) => key === 'object.react.summary');
  for (const given of listIn<{ emoji: string; user_ids: unknown }>(
    objectIn<{ reactions: unknown }>(summary?.value).reactions,
  )) {
    const emoji = EMOJIS.find((known) => known === given.emoji);
    if (emoji)
      for (const reactor of await loadedRows.membersAmong(given.user_ids))
        batch.add('reactions', { postId, emoji, userId: reactor }, 'reactions');
  }

  const comments = loadedRows.commentsOf(postId);
  for (const { id, userId: authorId, replyCommentId, replyUserId, ...comment } of comments) {
    const reply = {
      replyToId: comments.some((other) => other.id === replyCommentId) ? replyCommentId : null,
      replyToUserId: replyUserId || null,
    };
    const status = comment.status === STATUS.deleted ? 'deleted' : 'normal';
    batch.addComment(
      { id, postId, questionId: thread.questionId, authorId, ...reply, status, createdAt: comment.createdAt },
      { markdown: loadedRows.rewrite(comment.originalText) },
    );
    if (status === 'normal')
      packVotesAndFlags(loadedRows, 'comment', { ...thread, postId: id, userId: authorId }, batch);
  }
}

function tagsOf({ taggingOf, tags, histories }: ThreadRows, { id, status }: OldQuestion): string[] {
  const live = taggingOf(id).filter((tagging) => tagging.status !== STATUS.deleted);
  if (live.length > 0 || status !== STATUS.deleted)
    return live.map(({ tagId }) => slugFrom(loaded(tags, tagId).slugName));
  // Deleting a question marks all its tags as removed.
  const last = histories.revisionsOf(id).findLast((revision) => revision.status !== 1);
  return last ? [...tagsInRevision(last), ...tagsMadeAt({ taggingOf, tags }, id)(last.createdAt)] : [];
}

function tagsMadeAt(
  { taggingOf, tags }: Pick<ThreadRows, 'taggingOf' | 'tags'>,
  questionId: number,
): (time: number) => string[] {
  const all = taggingOf(questionId).map(({ tagId }) => loaded(tags, tagId));
  return (time) =>
    all.filter(({ createdAt }) => Math.abs(createdAt - time) < SAME_SAVE_MS).map(({ slugName }) => slugFrom(slugName));
}

function closureOf({ metaOf, reasonOf, rewrite }: ThreadRows, question: OldQuestion): Partial<Question> {
  const reason = metaOf(question.id).findLast(({ key }) => key === 'question.close.reason');
  const { close_type: type, close_msg: note = '' } = objectIn<{ close_type: number; close_msg: string }>(reason?.value);
  const closedAt = reason?.createdAt || question.postUpdateTime || question.createdAt;
  return { status: 'closed', closeReason: reasonOf(type), closeNote: rewrite(String(note)), closedAt };
}

async function packThread(loadedRows: ThreadRows, question: OldQuestion, batch: ImportBatch): Promise<void> {
  const { id, title, createdAt } = question;
  const { histories, rewrite } = loadedRows;
  const answers = loadedRows.answersOf(id);
  const [markdown, tags] = [rewrite(question.originalText), tagsOf(loadedRows, question)];
  batch.addQuestion(
    {
      id,
      title,
      tags,
      createdAt,
      authorId: question.userId,
      status: statusOf(question),
      ...(question.status === STATUS.closed && closureOf(loadedRows, question)),
      pinned: question.pin === 2,
      unlisted: question.show === 2,
      viewCount: question.viewCount,
      activeAt: question.postUpdateTime || createdAt,
      acceptedAnswerId: answers.find(
        (answer) => answer.id === question.acceptedAnswerId && statusOf(answer) === 'normal',
      )?.id,
    },
    { markdown },
    await histories.eventsOf(question, 'asked', { title, tags, markdown }, tagsMadeAt(loadedRows, id)),
  );
  for (const answer of answers) {
    const text = { markdown: rewrite(answer.originalText) };
    const row = {
      id: answer.id,
      questionId: id,
      authorId: answer.userId,
      status: statusOf(answer),
      createdAt: answer.createdAt,
    };
    batch.addAnswer(row, text, await histories.eventsOf(answer, 'answered', text));
  }
  for (const post of [question, ...answers]) await packPost(loadedRows, post, batch);
  for (const bookmark of loadedRows.bookmarksOf(id))
    batch.add('bookmarks', { questionId: id, userId: bookmark.userId, createdAt: bookmark.createdAt }, 'bookmarks');
  if (question.inviteUserId)
    for (const userId of await loadedRows.membersAmong(objectIn(question.inviteUserId)))
      batch.add('invitations', { questionId: id, userId });
}

export async function packThreads(context: AnswerContext, questions: OldQuestion[], batch: ImportBatch): Promise<void> {
  const loadedRows = await loadBatch(
    context,
    questions.map(({ id }) => id),
  );
  for (const question of questions) await packThread(loadedRows, question, batch);
}
