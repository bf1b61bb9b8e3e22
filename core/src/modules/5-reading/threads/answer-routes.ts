import { keyOf, type Reply } from '@askloom/sdk/contract';
import { type Api, pageRange, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { acceptAnswer, askAndAnswer, listAnswers, openAnswer, postAnswer } from '../../3-content/answers';
import { openQuestion } from '../../3-content/questions';
import { answerViewer } from './answer-views';
import type { Audience } from './member-actions';
import { viewQuestion } from './question-views';

const PAGE_SIZE = 20;

export function answerRoutes(site: Site, api: Api): void {
  const answerWithQuestion = async (audience: Audience, id: number): Promise<Reply<'GET answer/info'>> => {
    const { answer, question } = await openAnswer(site.db, audience.viewer, id);
    const view = await answerViewer(site, audience, question, [answer]);
    return { info: view(answer), question: await viewQuestion(site, audience, question) };
  };

  api.on('GET answer/info', (context) => answerWithQuestion(context, requireKey('answer', context.input.id)));

  api.on('GET answer/page', async (context) => {
    const { viewer, input } = context;
    const question = await openQuestion(site.db, viewer, keyOf('question', input.question_id));
    const { count, answers } = await listAnswers(
      site.db,
      viewer,
      question,
      input.order ?? 'default',
      pageRange(input, PAGE_SIZE),
    );
    return { count, list: answers.map(await answerViewer(site, context, question, answers)) };
  });

  api.on('POST answer', async (context) => {
    const { input } = context;
    const answer = await postAnswer(site, context, requireKey('question', input.question_id), input.content);
    return answerWithQuestion(context, answer.id);
  });

  api.on('POST question/answer', async (context) => {
    const { title, content: markdown, tags, answer_content: answerText } = context.input;
    const answer = await askAndAnswer(site, context, { title, markdown, tags }, answerText);
    return answerWithQuestion(context, answer.id);
  });

  api.on('POST answer/acceptance', ({ viewer, input: { question_id: questionId, answer_id: answerId = '' } }) =>
    acceptAnswer(
      site,
      viewer,
      requireKey('question', questionId),
      ['', '0'].includes(answerId) ? undefined : requireKey('answer', answerId),
    ),
  );
}
