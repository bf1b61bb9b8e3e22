import { keyOf, type QuestionListItem } from '@askloom/sdk/contract';
import { HOUR } from '../../../kernel/clock';
import type { PageRange } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Api, pageRange, requireActivated, requirePageExists, type Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { recommendQuestions } from '../../3-content/follows';
import { isListed } from '../../3-content/posts';
import {
  askQuestion,
  linkingTo,
  listQuestions,
  openQuestion,
  type QuestionPage,
  refreshHotScores,
  Views,
} from '../../3-content/questions';
import { relatedQuestions } from '../search';
import { viewQuestion, viewQuestionList } from './question-views';

const RELATED = 6;

interface ListReply {
  count: number;
  list: QuestionListItem[];
}

export async function questionRoutes(site: Site, api: Api): Promise<void> {
  const views = new Views(site);

  const replyWith = async (
    { count, questions }: QuestionPage,
    range: PageRange,
    alwaysAsked = false,
  ): Promise<ListReply> => {
    requirePageExists(range, count);
    return { count, list: await viewQuestionList(site, questions, alwaysAsked) };
  };

  const recommended = async (viewer: Viewer, range: PageRange): Promise<ListReply> => {
    if (!viewer) throw new Refusal('base.unauthorized_error');
    if (site.settings.current.login.login_required) requireActivated(viewer);
    return replyWith(await recommendQuestions(site.db, viewer.id, range), range);
  };

  api.on('GET question/recommend/page', ({ viewer, input }) => recommended(viewer, pageRange(input)));

  api.on('GET question/page', async ({ viewer, input }) => {
    const { order = 'newest', tag, username, in_days: inDays } = input;
    const range = pageRange(input);
    if (order === 'recommend') return recommended(viewer, range);
    return replyWith(await listQuestions(site, { order, tag, username, inDays }, range), range, order === 'newest');
  });

  api.on('GET question/link', async ({ viewer, input }) => {
    const target = await openQuestion(site.db, viewer, keyOf('question', input.question_id));
    const order = !input.order || input.order === 'recommend' ? 'newest' : input.order;
    if (!isListed(target)) return { count: 0, list: [] };
    const range = pageRange(input);
    const page = await listQuestions(site, { order, inDays: input.in_days, among: linkingTo(target.id) }, range);
    return replyWith(page, range, order === 'newest');
  });

  api.on('GET question/similar/tag', async ({ viewer, input }) => {
    const question = await openQuestion(site.db, viewer, keyOf('question', input.question_id));
    const related = await relatedQuestions(site, question, RELATED);
    return { count: related.length, list: await viewQuestionList(site, related, true) };
  });

  api.on('GET question/info', async (context) => {
    const question = await openQuestion(site.db, context.viewer, keyOf('question', context.input.id));
    const viewCount = question.viewCount + views.count(question.id, context.viewer, context);
    return viewQuestion(site, context, { ...question, viewCount });
  });

  api.on('POST question', async (context) => {
    const { title, content, tags } = context.input;
    return viewQuestion(site, context, await askQuestion(site, context, { title, markdown: content, tags }));
  });

  await site.jobs.repeat('hot-scores', HOUR, () => refreshHotScores(site));
}
