import { type Input, lengthOf, LIMITS } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { type Place, prepareCommentEdit } from '../../3-content/comments';
import { prepareEdit } from '../../3-content/edits';
import { auditPost } from '../../3-content/posts';
import { closeQuestion, placeQuestion, type Question, titleOf } from '../../3-content/questions';
import { deletePost } from '../../5-reading/threads';
import { lockItem, placeOf, requireWaiting } from './queues';

type Ruling = Omit<Input<'PUT report/review'>, 'flag_id'>;
type Operation = (tx: Tx, place: Place) => Promise<unknown>;

function requireQuestion({ type, question }: Place): Question {
  if (type !== 'question') throw invalid('operation_type', 'error.review.questions_only');
  return question;
}

/** What is left out, or sent empty, stays as it is. */
async function prepareRewrite(
  site: Site,
  actor: Member,
  place: Place,
  { title, content, tags, base_version: baseVersion }: Ruling,
): Promise<Operation> {
  const markdown = content?.trim() ? content : undefined;
  const { min, max } = { question: LIMITS.questionBody, answer: LIMITS.answerBody, comment: LIMITS.comment }[
    place.type
  ];
  if (markdown && lengthOf(markdown) < min) throw invalid('content', 'validation.minLength', { limit: min });
  if (markdown && lengthOf(markdown) > max) throw invalid('content', 'validation.maxLength', { limit: max });

  if (place.type !== 'comment') {
    const heading = place.type === 'question' && {
      title: titleOf(title ?? '') || undefined,
      tags: tags?.length ? tags : undefined,
    };
    return prepareEdit(site, actor, place, { ...heading, markdown, baseVersion });
  }
  if (!markdown) throw invalid('content', 'validation.required');
  return prepareCommentEdit(site, actor, place.id, markdown);
}

/** Each is the command that the post's own menu runs, and so has the same effects. */
async function prepare(site: Site, actor: Member, seen: Place, ruling: Ruling): Promise<Operation> {
  const { close_type: motive = 0, close_msg: text = '' } = ruling;
  switch (ruling.operation_type) {
    case 'edit_post':
      return prepareRewrite(site, actor, seen, ruling);
    case 'close_post':
      return (tx, place) => closeQuestion(site, tx, actor.id, requireQuestion(place), { motive, text });
    case 'delete_post':
      return (tx, place) => deletePost(site, tx, actor.id, place);
    case 'unlist_post':
      return async (tx, place) => {
        // Unlisting a pinned question does nothing, and the flag would be gone.
        await placeQuestion(site, tx, actor.id, requireQuestion(place), 'unpin');
        await placeQuestion(site, tx, actor.id, place.question, 'hide');
      };
    case 'ignore_report':
      return (tx, place) => auditPost(site, tx, actor.id, 'review.flag_dismissed', place.id);
  }
}

/** The operation and the settling are one transaction, so a flag outlasts an operation that fails. */
export async function settleFlag(site: Site, actor: Member, id: number | undefined, ruling: Ruling): Promise<void> {
  const seen = await placeOf(site.db, await requireWaiting(site.db, 'flagged_post', id));
  const operate = await prepare(site, actor, seen, ruling);
  await site.db.write(async (tx) => {
    const item = await lockItem(tx, 'flagged_post', id);
    const isUpheld = ruling.operation_type !== 'ignore_report';
    await settleItems(tx, { id: item.id }, isUpheld ? 'acted_on' : 'dismissed');
    if (isUpheld) await auditPost(site, tx, actor.id, 'review.flag_upheld', seen.id);
    await operate(tx, await placeOf(tx, item));
  });
}
