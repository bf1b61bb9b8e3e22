import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Api, type Member, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensureMay, may } from '../../2-members/reputation';
import { type Answer, deleteAnswer, lockPost, mayDeleteAnswer, publishAnswer } from '../../3-content/answers';
import {
  closeQuestion,
  deleteQuestion,
  lockOpenQuestion,
  mayDeleteQuestion,
  placeQuestion,
  publishQuestion,
  type Question,
  reopenQuestion,
} from '../../3-content/questions';

/** Staff may delete any post. Its author may while that takes nothing from others. */
function ensureMayDelete(
  site: Site,
  actor: Member,
  type: 'question' | 'answer',
  authorId: number,
  isHarmless: boolean,
): void {
  if (authorId !== actor.id) ensureMay(site, actor, `${type}.delete`);
  if (!isHarmless && !may(site, actor, `${type}.delete`)) throw new Refusal(`error.${type}.cannot_deleted`);
}

/** Closing, pinning, unlisting and deleting, and undoing each. */
export function statusRoutes(site: Site, api: Api): void {
  const onQuestion = (
    actor: Member,
    wireId: string,
    act: (tx: Tx, question: Question) => Promise<void>,
  ): Promise<void> =>
    site.db.write(async (tx) => act(tx, await lockOpenQuestion(tx, actor, requireKey('question', wireId))));

  const onAnswer = (
    actor: Member,
    wireId: string,
    act: (tx: Tx, locked: { answer: Answer; question: Question }) => Promise<void>,
  ): Promise<void> =>
    site.db.write(async (tx) => {
      const post = await lockPost(tx, actor, { type: 'answer', id: requireKey('answer', wireId) });
      if (post?.type !== 'answer') throw new Refusal('error.answer.not_found');
      await act(tx, { answer: post.row, question: post.question });
    });

  api.on('PUT question/status', ({ viewer, input: { id, close_type: motive, close_msg: text = '' } }) =>
    onQuestion(viewer, id, (tx, question) => closeQuestion(site, tx, viewer.id, question, { motive, text })),
  );
  api.on('PUT question/reopen', ({ viewer, input }) =>
    onQuestion(viewer, input.question_id, (tx, question) => reopenQuestion(site, tx, viewer.id, question)),
  );
  api.on('PUT question/operation', ({ viewer, input }) =>
    onQuestion(viewer, input.id, (tx, question) => placeQuestion(site, tx, viewer.id, question, input.operation)),
  );
  api.on('DELETE question', ({ viewer, input }) =>
    onQuestion(viewer, input.id, (tx, question) => {
      ensureMayDelete(site, viewer, 'question', question.authorId, mayDeleteQuestion(question));
      return deleteQuestion(site, tx, viewer.id, question);
    }),
  );
  api.on('POST question/recover', ({ viewer, input }) =>
    onQuestion(viewer, input.question_id, (tx, question) => publishQuestion(site, tx, viewer.id, question)),
  );

  api.on('DELETE answer', ({ viewer, input }) =>
    onAnswer(viewer, input.id, (tx, locked) => {
      ensureMayDelete(site, viewer, 'answer', locked.answer.authorId, mayDeleteAnswer(locked));
      return deleteAnswer(site, tx, viewer.id, locked);
    }),
  );
  api.on('POST answer/recover', ({ viewer, input }) =>
    onAnswer(viewer, input.answer_id, (tx, locked) => publishAnswer(site, tx, viewer.id, locked)),
  );
}
