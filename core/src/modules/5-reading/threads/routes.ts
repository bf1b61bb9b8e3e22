// Reading a thread. Its posts come with the viewer's votes, reactions and bookmarks, which the content layer cannot see.
import { keyOf, parseId } from '@askloom/sdk/contract';
import { type Api, pageRange, requireRef } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensurePageFits } from '../../1-base/texts';
import { type Access, mayList, mayRead } from '../../3-content/access';
import { listAnswers } from '../../3-content/answers';
import { comments, listComments, loadTopComments } from '../../3-content/comments';
import { answerPost, commentPost, NO_SUCH_OBJECT, openPost, openQuestion, refAmong } from '../../3-content/posts';
import { firstBriefs, idsLinkingTo, newestBriefs } from '../../3-content/questions';
import { presentInvited, presentInvitedGroups } from '../../4-participation/invitations';
import { RELATED, relatedIds } from '../search';
import { answerPresenter } from './present-answer';
import { commentPresenter } from './present-comment';
import { presentQuestion } from './present-question';
import { ViewCounts } from './view-counts';

const ANSWERS_PER_PAGE = 20;
const LINKED = 5;

export function setUpThreads(site: Site, api: Api<Access>): void {
  const { db } = site;
  const views = new ViewCounts(site);

  api.on('GET question/info', async (context) => {
    const { question } = await openQuestion(db, context.access, keyOf('question', context.input.id));
    context.onReuse?.(views.counterFor(question));
    const viewCount = views.count(question, context.viewer, context);
    return presentQuestion(site, context, { ...question, viewCount });
  });

  api.on('GET question/sidebar', async ({ access, input, t }) => {
    const post = await openQuestion(db, access, keyOf('question', input.id));
    const [linked, related, invited, groups] = await Promise.all([
      mayList(access, post)
        ? idsLinkingTo(db, access, post.id).then((ids) => newestBriefs(site, access, ids, LINKED))
        : [],
      relatedIds(site, post.question).then((ids) => firstBriefs(site, access, ids, RELATED)),
      presentInvited(site, post.question),
      presentInvitedGroups(site, post.question, t),
    ]);
    return { linked, related, invited, invited_groups: groups };
  });

  api.on('GET answer/info', async (context) => {
    const post = await openPost(db, context.access, requireRef('answer', context.input.id));
    const present = await answerPresenter(site, context, [post]);
    return { info: present(post), question: await presentQuestion(site, context, post.question) };
  });

  api.on('GET answer/page', async (context) => {
    const { access, input } = context;
    const { question } = await openQuestion(db, access, keyOf('question', input.question_id));
    const range = pageRange(input, ANSWERS_PER_PAGE);
    const { count, answers } = await listAnswers(
      db,
      access,
      question,
      { order: input.order, withoutDeleted: input.without_deleted },
      range,
    );
    await ensurePageFits(db, answers, async () => {
      const ids = answers.map(({ id }) => id);
      const topComments = [...(await loadTopComments(db, ids)).values()].flatMap(({ rows }) => rows);
      return [...ids, ...topComments.map(({ id }) => id)];
    });
    const posts = answers.map((answer) => answerPost(question, answer));
    return { count, list: posts.map(await answerPresenter(site, context, posts)) };
  });

  api.on('GET comment', async (context) => {
    const post = await openPost(db, context.access, requireRef('comment', context.input.id));
    return (await commentPresenter(site, context, [post.comment]))(post);
  });

  api.on('GET comment/page', async (context) => {
    const { access, input } = context;
    const parent = await openPost(db, access, refAmong(parseId(input.object_id), 'question', 'answer'), NO_SUCH_OBJECT);
    const { count, rows } = await listComments(db, parent.id, input.query_cond ?? 'oldest', pageRange(input));
    await ensurePageFits(db, rows, () => rows.map(({ id }) => id));

    const id = keyOf('comment', input.comment_id ?? '');
    const isMissing = id !== undefined && !rows.some((row) => row.id === id);
    const named = isMissing && (await db.find(comments, { id, postId: parent.id }));
    if (named && mayRead(access, commentPost(parent, named))) rows.push(named);
    const present = await commentPresenter(site, context, rows);
    return { count, list: rows.map((comment) => present(commentPost(parent, comment))) };
  });
}
