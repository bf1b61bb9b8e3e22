import { sql } from '../../../kernel/database';
import type { Answer } from '../../../modules/3-content/answers';
import type { ImportBatch, ImportedEvent } from '../batch';
import type { Staging } from '../staging';
import { closuresOf, markdownOf, revisionsOf } from './history';
import type { Links } from './links';
import type { LoadKeys } from './numbering';
import { dumpComments, dumpHistory, dumpLinks, type DumpPost, dumpPosts, dumpVotes, POST_TYPE, tagsIn } from './tables';

const DUPLICATE_LINK = 3;

export interface ThreadContext {
  staging: Staging;
  links: Links;
  loadKeys: LoadKeys;
}

/** Each row names its own licence. This is for dumps from before they did. */
const licenceOf = ({ contentLicense }: { contentLicense: string }): string => contentLicense || 'CC BY-SA';

export async function packThreads(
  { staging, links, loadKeys }: ThreadContext,
  questions: DumpPost[],
  batch: ImportBatch,
): Promise<void> {
  const questionIds = questions.map(({ id }) => id);
  const answersOf = await staging.under(dumpPosts, 'parentId', questionIds, sql`post_type_id = ${POST_TYPE.answer}`);
  const posts = [...questions, ...questionIds.flatMap(answersOf)];
  const postIds = posts.map(({ id }) => id);
  const historyOf = await staging.under(dumpHistory, 'postId', postIds);
  const commentsOf = await staging.under(dumpComments, 'postId', postIds);
  const favouritesOf = await staging.under(dumpVotes, 'postId', questionIds);
  const originalsOf = await staging.under(dumpLinks, 'postId', questionIds, sql`link_type_id = ${DUPLICATE_LINK}`);

  const comments = postIds.flatMap(commentsOf);
  const postKey = await loadKeys('posts', postIds);
  const commentKey = await loadKeys(
    'comments',
    comments.map(({ id }) => id),
  );
  const userKey = await loadKeys('users', [
    ...posts.flatMap(({ ownerUserId, lastEditorUserId }) => [ownerUserId, lastEditorUserId]),
    ...[...comments, ...postIds.flatMap(historyOf), ...questionIds.flatMap(favouritesOf)].map(({ userId }) => userId),
  ]);
  const context = { links, userKey };

  /** Packs a post's comments, and returns what questions and answers have alike. */
  const unpack = async (
    post: DumpPost,
    questionId: number,
  ): Promise<
    [Pick<Answer, 'id' | 'authorId' | 'createdAt'>, Parameters<ImportBatch['addAnswer']>[1], ImportedEvent[]]
  > => {
    const id = postKey(post.id);
    for (const comment of commentsOf(post.id)) {
      batch.addComment(
        {
          id: commentKey(comment.id),
          postId: id,
          questionId,
          authorId: userKey(comment.userId),
          status: 'normal',
          createdAt: comment.creationDate,
        },
        { markdown: await links.rewrite(comment.text), baseScore: comment.score, licence: licenceOf(comment) },
      );
    }
    const markdown = await markdownOf(post, historyOf(post.id), links);
    return [
      { id, authorId: userKey(post.ownerUserId), createdAt: post.creationDate },
      { markdown, baseScore: post.score, licence: licenceOf(post) },
      await revisionsOf(post, markdown, historyOf(post.id), context),
    ];
  };

  for (const question of questions) {
    const questionId = postKey(question.id);
    const answers = answersOf(question.id);
    const [row, text, revisions] = await unpack(question, questionId);
    const closures = await closuresOf(
      question,
      historyOf(question.id),
      originalsOf(question.id)[0]?.relatedPostId,
      context,
    );
    const closure = question.closedDate ? closures.at(-1) : undefined;
    batch.addQuestion(
      {
        ...row,
        title: question.title,
        tags: tagsIn(question.tags),
        status: closure ? 'closed' : 'normal',
        ...(closure && { closedAt: question.closedDate, closeReason: closure.motive, closeNote: closure.note ?? '' }),
        viewCount: Math.max(0, question.viewCount),
        activeAt: question.lastActivityDate || question.creationDate,
        acceptedAnswerId: answers.some(({ id }) => id === question.acceptedAnswerId)
          ? postKey(question.acceptedAnswerId)
          : null,
      },
      text,
      [...revisions, ...closures.filter(({ actorId }) => actorId)],
    );
    for (const answer of answers) {
      const [answerRow, ...rest] = await unpack(answer, questionId);
      batch.addAnswer({ ...answerRow, questionId, status: 'normal' }, ...rest);
    }
    for (const { userId, creationDate } of favouritesOf(question.id))
      batch.add('bookmarks', { userId: userKey(userId), questionId, createdAt: creationDate }, 'bookmarks');
  }
}
