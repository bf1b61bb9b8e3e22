import { longId } from '@askloom/sdk/contract';
import { type Api, requireKey, requireRef } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access, MemberAccess } from '../access';
import { lockPost, withWarning } from '../posts';
import { typedTagsOf } from '../tags';
import { acceptAnswer } from './accept-answer';
import { deleteAnswer, publishAnswer } from './delete-answer';
import { askAndAnswer, postAnswer } from './post-answer';

export function setUpAnswers(site: Site, api: Api<Access>): void {
  api.on('POST answer', async (context) => {
    const { question_id: wireId, content: markdown, fields, shown_readers: shownReaders } = context.input;
    const { id } = await postAnswer(site, context, requireKey('question', wireId), { markdown, fields }, shownReaders);
    return withWarning(site, context, id, await api.read('GET answer/info', context, { id: longId('answer', id) }));
  });

  api.on('POST question/answer', async (context) => {
    const {
      title,
      content: markdown,
      tags,
      fields,
      space,
      shown_readers: shownReaders,
      answer_content: answerText,
      answer_fields: answerFields,
    } = context.input;
    const { id, questionId } = await askAndAnswer(
      site,
      context,
      { title, markdown, tags: typedTagsOf(tags), fields, space, shownReaders },
      { markdown: answerText, fields: answerFields },
    );
    return withWarning(
      site,
      context,
      [questionId, id],
      await api.read('GET answer/info', context, { id: longId('answer', id) }),
    );
  });

  api.on('POST answer/acceptance', ({ access, input: { question_id: questionId, answer_id: answerId = '' } }) =>
    acceptAnswer(
      site,
      access,
      requireKey('question', questionId),
      ['', '0'].includes(answerId) ? undefined : requireKey('answer', answerId),
    ),
  );

  const change = (access: MemberAccess, wireId: string, command: typeof deleteAnswer): Promise<void> =>
    site.db.write(async (tx) => command(site, tx, access, await lockPost(tx, access, requireRef('answer', wireId))));

  api.on('DELETE answer', ({ access, input }) => change(access, input.id, deleteAnswer));
  api.on('POST answer/recover', ({ access, input }) => change(access, input.answer_id, publishAnswer));
}
