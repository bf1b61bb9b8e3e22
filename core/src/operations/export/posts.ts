import { type ArchiveRecord, CLOSE_REASONS, DUPLICATE_REASON } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { type Answer, answers } from '../../modules/3-content/answers';
import { type Comment, comments } from '../../modules/3-content/comments';
import { follows } from '../../modules/3-content/follows';
import { linkedPosts, revisions, tagIdsOf } from '../../modules/3-content/posts';
import { editorsOf, type Question, questions } from '../../modules/3-content/questions';
import { questionTags, tags } from '../../modules/3-content/tags';
import { bookmarks } from '../../modules/4-participation/bookmarks';
import { votes } from '../../modules/4-participation/votes';
import { groupName, spaceName } from './people';
import { loadPortableTexts, type PortableTexts } from './portable-texts';
import { batchesOf, momentOf, type Records } from './rows';

type Row = Question | Answer | Comment;
type Common = Omit<ArchiveRecord<'answer'>, 'type' | 'question'>;

const STATUSES = { normal: undefined, closed: undefined, pending: 'held', deleted: 'deleted' } as const;

const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);

async function commonOf({ id, authorId, createdAt, status, score }: Row, texts: PortableTexts): Promise<Common> {
  const { licence, sourceUrl } = texts.stored(id) ?? {};
  return {
    id,
    body: await texts.markdownOf(id),
    author: authorId,
    created_at: momentOf(createdAt),
    status: STATUSES[status],
    score,
    licence: licence ?? undefined,
    source_url: sourceUrl ?? undefined,
  };
}

async function* votesOn(db: Reader, type: 'question' | 'answer' | 'comment', rows: Row[]): Records {
  const found = await db.select(
    votes,
    sql`WHERE object_type = ${type} AND object_id ${isIn(idsOf(rows))} ORDER BY object_id, user_id`,
  );
  for (const { objectId, userId, value, createdAt } of found)
    yield { type: 'vote', post: objectId, member: userId, value: value > 0 ? 1 : -1, created_at: momentOf(createdAt) };
}

async function* revisionsOf(
  db: Reader,
  type: 'question' | 'answer',
  rows: (Question | Answer)[],
  texts: PortableTexts,
): Records {
  for (const { id } of rows.filter(({ version }) => version > 1)) {
    const own = sql`subject_type = ${type} AND subject_id = ${id} AND status IN ('applied', 'approved')`;
    for await (const batch of batchesOf(db, revisions, own)) {
      const known = await db.byIds(tags, batch.flatMap(tagIdsOf));
      for (const revision of batch) {
        const { title, markdown, summary, authorId: author, createdAt } = revision;
        const ofQuestion = type === 'question' && {
          title,
          tags: tagIdsOf(revision).flatMap((tagId) => known.get(tagId)?.slug ?? []),
        };
        yield {
          type: 'revision',
          post: id,
          ...ofQuestion,
          body: await texts.markdownOf(id, markdown),
          summary,
          author,
          created_at: momentOf(createdAt),
        };
      }
    }
  }
}

async function closureOf(
  site: Site,
  db: Reader,
  { status, closedAt, closeReason, closeNote, createdAt }: Question,
): Promise<Pick<ArchiveRecord<'question'>, 'closed_at' | 'close_reason' | 'close_note' | 'duplicate_of'>> {
  if (status !== 'closed') return {};
  const [original] = closeReason === DUPLICATE_REASON ? await linkedPosts(site, db, closeNote ?? '') : [];
  return {
    closed_at: momentOf(closedAt ?? createdAt),
    close_reason: (['duplicate', 'off_topic', 'unclear', 'other'] as const).find(
      (name) => CLOSE_REASONS[name] === closeReason,
    ),
    ...(original ? { duplicate_of: original.question.id } : { close_note: closeNote ?? undefined }),
  };
}

export async function* questionRecords(site: Site, db: Reader, groupIds: Set<number>): Records {
  for await (const batch of batchesOf(db, questions)) {
    const ids = isIn(idsOf(batch));
    const texts = await loadPortableTexts(site, db, idsOf(batch));
    const tagging = await db.select(questionTags, sql`WHERE question_id ${ids} ORDER BY tag_id`);
    const known = await db.byIds(
      tags,
      tagging.map(({ tagId }) => tagId),
    );
    for (const question of batch) {
      const thread = {
        ...(await commonOf(question, texts)),
        ...(await closureOf(site, db, question)),
        title: question.title,
        tags: tagging.flatMap(({ questionId, tagId }) => (questionId === question.id && known.get(tagId)?.slug) || []),
        space: spaceName(question.spaceId),
        views: question.viewCount,
        active_at: momentOf(question.activeAt),
        pinned: question.pinned || undefined,
        unlisted: question.unlisted || undefined,
      };
      const editors = editorsOf(question);
      // A group may have been deleted since it was named.
      const editorGroups = editors.groupIds.filter((id) => groupIds.has(id)).map(groupName);
      yield question.isArticle
        ? { type: 'article', ...thread, editors: editors.userIds, editor_groups: editorGroups }
        : { type: 'question', ...thread, accepted_answer: question.acceptedAnswerId ?? undefined };
    }
    yield* revisionsOf(db, 'question', batch, texts);
    yield* votesOn(db, 'question', batch);
    for (const { questionId, userId, createdAt } of await db.select(
      bookmarks,
      sql`WHERE question_id ${ids} ORDER BY id`,
    ))
      yield { type: 'bookmark', post: questionId, member: userId, created_at: momentOf(createdAt) };
    for (const { objectId, userId, createdAt } of await db.select(
      follows,
      sql`WHERE object_type = 'question' AND object_id ${ids} ORDER BY object_id, user_id`,
    ))
      yield { type: 'follow', post: objectId, member: userId, created_at: momentOf(createdAt) };
  }
}

export async function* answerRecords(site: Site, db: Reader): Records {
  for await (const batch of batchesOf(db, answers)) {
    const texts = await loadPortableTexts(site, db, idsOf(batch));
    for (const answer of batch)
      yield { type: 'answer', question: answer.questionId, ...(await commonOf(answer, texts)) };
    yield* revisionsOf(db, 'answer', batch, texts);
    yield* votesOn(db, 'answer', batch);
  }
}

export async function* commentRecords(site: Site, db: Reader): Records {
  for await (const batch of batchesOf(db, comments)) {
    const texts = await loadPortableTexts(site, db, idsOf(batch));
    for (const comment of batch) {
      const reply = { reply_to: comment.replyToId ?? undefined, reply_to_member: comment.replyToUserId ?? undefined };
      yield { type: 'comment', post: comment.postId, ...reply, ...(await commonOf(comment, texts)) };
    }
    yield* votesOn(db, 'comment', batch);
  }
}
