import { keyOf, longId, type QuestionListItem } from '@askloom/sdk/contract';
import { HOUR } from '../../../kernel/clock';
import { allOf, type PageRange, sql, type Sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Api, pageRange, requireActivated, requirePageExists, requireRef } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, mayList, withinSpace } from '../access';
import { requireFilters } from '../fields';
import { lockPost, openQuestion, type QuestionPost, withWarning } from '../posts';
import { withoutMuted } from '../spaces';
import { typedTagsOf } from '../tags';
import { askQuestion } from './ask-question';
import { closeQuestion, reopenQuestion } from './close-question';
import { deleteQuestion, publishQuestion } from './delete-question';
import { refreshHotScores } from './hot-score';
import { linkingTo } from './links';
import { listQuestions, type QuestionPage } from './list';
import { moveQuestion } from './move-question';
import { placeQuestion } from './place-question';
import { presentQuestionList } from './present';
import { recommendQuestions } from './recommend';

interface ListReply {
  count: number;
  list: QuestionListItem[];
}

/** The index `questions_articles` repeats the second. */
const OF_KIND = { question: sql`NOT is_article`, article: sql`is_article` };

function listRoutes(site: Site, api: Api<Access>): void {
  const replyWith = async (
    access: Access,
    { count, questions }: QuestionPage,
    range: PageRange,
    alwaysAsked = false,
  ): Promise<ListReply> => {
    requirePageExists(range, count);
    return { count, list: await presentQuestionList(site, access, questions, alwaysAsked) };
  };

  const recommended = async (access: Access, range: PageRange, only?: Sql): Promise<ListReply> => {
    const { viewer } = access;
    if (!viewer) throw new Refusal('base.unauthorized_error');
    if (site.settings.current.login.login_required) requireActivated(viewer);
    return replyWith(access, await recommendQuestions(site.db, access, viewer.id, range, only), range);
  };

  api.on('GET question/recommend/page', ({ access, input }) => recommended(access, pageRange(input)));

  api.on('GET question/page', async ({ access, input }) => {
    const { order = 'newest', tag, username, space, kind, in_days: inDays } = input;
    const range = pageRange(input);
    const withFields = requireFilters(site, access, 'question', input.field);
    const among = kind ? allOf(OF_KIND[kind], withFields) : withFields;
    if (order === 'recommend') return recommended(withinSpace(access, space), range, among);
    const isMainList = !space?.trim() && tag === undefined && username === undefined;
    const narrowed = isMainList ? await withoutMuted(site.db, access) : withinSpace(access, space);
    return replyWith(
      access,
      await listQuestions(site, narrowed, { order, tag, username, inDays, among }, range),
      range,
      order === 'newest',
    );
  });

  api.on('GET question/link', async ({ access, input }) => {
    const target = await openQuestion(site.db, access, keyOf('question', input.question_id));
    const order = !input.order || input.order === 'recommend' ? 'newest' : input.order;
    if (!mayList(access, target)) return { count: 0, list: [] };
    const range = pageRange(input);
    const listing = { order, inDays: input.in_days, among: linkingTo(access, target.id) };
    return replyWith(access, await listQuestions(site, access, listing, range), range, order === 'newest');
  });
}

/** Closing, pinning, unlisting and deleting, undoing each, and moving. */
function statusRoutes(site: Site, api: Api<Access>): void {
  const change = (
    access: Access,
    wireId: string,
    command: (tx: Tx, post: QuestionPost) => Promise<void>,
  ): Promise<void> =>
    site.db.write(async (tx) => command(tx, await lockPost(tx, access, requireRef('question', wireId))));

  api.on('PUT question/status', ({ access, input: { id, close_type: reason, close_msg: text = '' } }) =>
    change(access, id, (tx, post) => closeQuestion(site, tx, access, post, { reason, text })),
  );
  api.on('PUT question/reopen', ({ access, input }) =>
    change(access, input.question_id, (tx, post) => reopenQuestion(site, tx, access, post)),
  );
  api.on('PUT question/operation', ({ access, input }) =>
    change(access, input.id, (tx, post) => placeQuestion(site, tx, access, post, input.operation)),
  );
  api.on('PUT question/space', ({ access, input: { id, space: slug, confirm_widening: mayWiden = false } }) =>
    change(access, id, (tx, post) => moveQuestion(site, tx, access, post, { slug, mayWiden })),
  );
  api.on('DELETE question', ({ access, input }) =>
    change(access, input.id, (tx, post) => deleteQuestion(site, tx, access, post)),
  );
  api.on('POST question/recover', ({ access, input }) =>
    change(access, input.question_id, (tx, post) => publishQuestion(site, tx, access, post)),
  );
}

export async function setUpQuestions(site: Site, api: Api<Access>): Promise<void> {
  listRoutes(site, api);
  statusRoutes(site, api);

  api.on('POST question', async (context) => {
    const { title, content: markdown, tags, fields, space, shown_readers: shownReaders } = context.input;
    const { id } = await askQuestion(site, context, {
      title,
      markdown,
      tags: typedTagsOf(tags),
      fields,
      space,
      shownReaders,
      isArticle: context.input.is_article,
    });
    // As a prefetch, so that asking a question does not count as viewing it.
    const reply = await api.read('GET question/info', { ...context, isPrefetch: true }, { id: longId('question', id) });
    return withWarning(site, context, id, reply);
  });

  await site.jobs.repeat('hot-scores', HOUR, () => refreshHotScores(site));
}
