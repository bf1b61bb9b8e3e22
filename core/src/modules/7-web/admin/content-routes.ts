import { foldText, keyOf, parseId } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { allOf, contains, loaded, raw, type Sql, sql } from '../../../kernel/database';
import { type Api, pageRange, requireRef } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadExcerpts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { type Access, countedAnswerOnSite, presentSpaceOf } from '../../3-content/access';
import { answers } from '../../3-content/answers';
import { deletePost, publishPost } from '../../3-content/moderation';
import { loadPosts, lockPost, presentAddress } from '../../3-content/posts';
import { closeQuestion, presentFigures, presentMatch, questions, reopenQuestion } from '../../3-content/questions';

const PAGE_SIZE = 20;

/** A condition on a query that has `questions` in it. An id is taken with or without its prefix. */
function matching(typed = '', type: 'question' | 'answer'): Sql | undefined {
  const text = typed.trim();
  if (text === '') return undefined;
  const [, prefix, wireId] = /^(?:(question|answer):\s*|(?=1\d{16}$))(\w+)$/i.exec(text) ?? [];
  if (wireId) {
    const id = parseId(wireId)?.id ?? 0;
    return prefix?.toLowerCase() === 'question' ? sql`questions.id = ${id}` : sql`${raw(type)}s.id = ${id}`;
  }
  return sql`coalesce(questions.title_key, lower(questions.title)) ${contains(foldText(text))}`;
}

function listRoutes(site: Site, api: Api<Access>): void {
  const { db } = site;

  api.on('GET admin/question/page', async ({ access, input }) => {
    const condition = allOf(sql`status = ${input.status ?? 'normal'}`, matching(input.query, 'question'));
    const { count, rows } = await db.backgroundReader.page(
      questions,
      condition,
      sql`id DESC`,
      pageRange(input, PAGE_SIZE),
    );
    const people = await loadPeople(
      db,
      rows.map(({ authorId }) => authorId),
    );
    const list = rows.map((question) => ({
      ...presentMatch(site, access, question),
      ...presentFigures(site, question),
      pin: question.pinned ? (2 as const) : (1 as const),
      show: question.unlisted ? (2 as const) : (1 as const),
      create_time: unixSeconds(question.createdAt),
      update_time: unixSeconds(question.activeAt),
      edit_time: unixSeconds(question.editedAt),
      user_info: presentUser(site, loaded(people, question.authorId)),
    }));
    return { count, list };
  });

  api.on('GET admin/answer/page', async ({ access, input }) => {
    const wanted = matching(input.query, 'answer');
    const { status = 'normal' } = input;
    const condition = allOf(
      // Those that are hidden with their question are listed only for that question.
      status === 'normal' && input.question_id === undefined ? countedAnswerOnSite : sql`status = ${status}`,
      wanted && sql`EXISTS (SELECT 1 FROM questions WHERE questions.id = question_id AND (${wanted}))`,
      input.question_id !== undefined && sql`question_id = ${keyOf('question', input.question_id) ?? 0}`,
    );
    const { count, rows } = await db.backgroundReader.page(
      answers,
      condition,
      sql`id DESC`,
      pageRange(input, PAGE_SIZE),
    );
    const ids = rows.map(({ id }) => id);
    const [posts, excerpts, people] = await Promise.all([
      loadPosts(db, ids, 'answer'),
      loadExcerpts(db, ids),
      loadPeople(
        db,
        rows.map(({ authorId }) => authorId),
      ),
    ]);
    const list = rows.map(({ id, authorId, score, createdAt, editedAt }) => {
      const post = loaded(posts, id);
      const { answer_id: wireId, question_id: questionId, title, url_title: slug } = presentAddress(site, post);
      return {
        id: wireId,
        question_id: questionId,
        url_title: slug,
        question_info: { title },
        space: presentSpaceOf(access, post.question),
        description: loaded(excerpts, id),
        accepted: post.question.acceptedAnswerId === id ? (2 as const) : (1 as const),
        vote_count: score,
        create_time: unixSeconds(createdAt),
        update_time: unixSeconds(editedAt),
        user_info: presentUser(site, loaded(people, authorId)),
      };
    });
    return { count, list };
  });
}

export function contentRoutes(site: Site, api: Api<Access>): void {
  listRoutes(site, api);

  api.on(
    'PUT admin/question/status',
    ({ access, input: { question_id: wireId, status, close_type: reason = null, close_msg: text = '' } }) =>
      site.db.write(async (tx) => {
        const post = await lockPost(tx, access, requireRef('question', wireId));
        if (status === 'deleted') return deletePost(site, tx, access, post);
        await publishPost(site, tx, access, post);
        if (status === 'available') await reopenQuestion(site, tx, access, post);
        else if (reason !== null || post.question.status !== 'closed')
          await closeQuestion(site, tx, access, post, { reason, text });
      }),
  );

  api.on('PUT admin/answer/status', ({ access, input: { answer_id: wireId, status } }) =>
    site.db.write(async (tx) => {
      const post = await lockPost(tx, access, requireRef('answer', wireId));
      await (status === 'deleted' ? deletePost : publishPost)(site, tx, access, post);
    }),
  );
}
