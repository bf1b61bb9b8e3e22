import {
  type Input,
  type PersonalAnswer,
  type PersonalQuestion,
  POST_STATUS,
  postId,
  type UserCounts,
  type UserProfile,
} from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { allOf, type CacheDefinition, loaded, type PageRange, sql, type Sql } from '../../../kernel/database';
import { type Api, pageRange } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import {
  loadPeople,
  loadPersonWithBio,
  type PersonWithBio,
  presentProfile,
  presentUser,
} from '../../2-members/accounts';
import { type Access, postsOnProfile, type ViewContext, visitorAccess } from '../../3-content/access';
import { presentAdditions } from '../../3-content/commands';
import { memberAsOwner } from '../../3-content/fields';
import { answers } from '../../3-content/answers';
import { STATUS_WORDS } from '../../3-content/posts';
import { presentFigures, questions, sortOf } from '../../3-content/questions';
import { listBookmarks } from '../../4-participation/bookmarks';
import { findOwner, requireOwner } from './owner';
import { loadPointers, type ProfileContext } from './present';

type Order = NonNullable<Input<'GET personal/question/page'>['order']>;

const TOP = { page: 1, size: 5 };
const BOOKMARKS_PER_PAGE = 20;
const COUNTS: CacheDefinition<number> = { max: 5000 };

const ACCEPTED = sql`id IN (SELECT accepted_answer_id FROM questions WHERE questions.id = question_id AND accepted_answer_id IS NOT NULL)`;

async function questionsOf(
  site: Site,
  context: ProfileContext,
  order: Order,
  range: PageRange,
): Promise<{ count: number; list: PersonalQuestion[] }> {
  const { sort, only } = sortOf(order);
  const condition = allOf(postsOnProfile(context.access, context.ownerId).questions, only);
  const { count, rows } = await site.db.page(questions, condition, sql`${sort}, id DESC`, range);
  const { pointerTo } = await loadPointers(
    site,
    context,
    rows.map(({ id }) => id),
  );
  const list = rows.map((question) => ({
    ...pointerTo(question.id),
    ...presentFigures(site, question),
    question_id: postId(site.settings.current.seo.permalink, 'question', question.id),
    created_at: unixSeconds(question.createdAt),
    status: STATUS_WORDS[question.status],
    unlisted: question.unlisted,
    is_article: question.isArticle || undefined,
  }));
  return { count, list };
}

async function answersOf(
  site: Site,
  context: ProfileContext,
  sort: Sql,
  range: PageRange,
): Promise<{ count: number; list: PersonalAnswer[] }> {
  const { permalink } = site.settings.current.seo;
  const { count, rows } = await site.db.page(
    answers,
    postsOnProfile(context.access, context.ownerId).answers,
    sort,
    range,
    COUNTS,
  );
  const pointers = await loadPointers(
    site,
    context,
    rows.map(({ questionId }) => questionId),
  );
  const list = rows.map((answer): PersonalAnswer => ({
    answer_id: postId(permalink, 'answer', answer.id),
    question_id: postId(permalink, 'question', answer.questionId),
    accepted: loaded(pointers.posts, answer.questionId).question.acceptedAnswerId === answer.id ? 2 : 1,
    vote_count: answer.score,
    create_time: unixSeconds(answer.createdAt),
    update_time: unixSeconds(answer.editedAt),
    status: STATUS_WORDS[answer.status],
    question_info: pointers.pointerTo(answer.questionId),
  }));
  return { count, list };
}

async function countPosts({ db }: Site, access: Access, ownerId: number): Promise<UserCounts> {
  const shown = postsOnProfile(access, ownerId);
  return {
    question_count: await db.cachedCount(COUNTS, questions, shown.questions),
    answer_count: await db.cachedCount(COUNTS, answers, shown.answers),
    follow_count: 0,
  };
}

export async function presentProfileWithCounts(
  site: Site,
  { access, t }: ViewContext,
  person: PersonWithBio,
): Promise<UserProfile> {
  return { ...presentProfile(site, person, t), ...(await countPosts(site, access, person.id)) };
}

export function postRoutes(site: Site, api: Api<Access>): void {
  const { db } = site;

  site.countsOf.tapPromise('profiles', async (_, userId) => countPosts(site, await visitorAccess(site), userId));

  api.on('GET personal/user/info', async (context) => {
    const { id } = await requireOwner(db, context.input.username, 404);
    const profile = await presentProfileWithCounts(site, context, await loadPersonWithBio(db, id));
    return Object.assign(profile, await presentAdditions(site, context, memberAsOwner(id)));
  });

  api.on('GET personal/qa/top', async ({ access, input, t }) => {
    const context = { access, t, ownerId: (await findOwner(db, input.username))?.id ?? 0 };
    return {
      question: (await questionsOf(site, context, 'score', TOP)).list,
      answer: (await answersOf(site, context, sql`score DESC, id DESC`, TOP)).list,
    };
  });

  api.on('GET personal/question/page', async ({ access, input, t }) => {
    const context = { access, t, ownerId: (await requireOwner(db, input.username)).id };
    return questionsOf(site, context, input.order ?? 'newest', pageRange(input));
  });

  api.on('GET personal/answer/page', async ({ access, input, t }) => {
    const context = { access, t, ownerId: (await requireOwner(db, input.username)).id };
    const isNewest = (input.order ?? 'newest') === 'newest';
    const sort = isNewest ? sql`created_at DESC, id DESC` : sql`${ACCEPTED} DESC, score DESC, created_at, id`;
    return answersOf(site, context, sort, pageRange(input));
  });

  api.on('GET personal/collection/page', async ({ access, input, t }) => {
    const { count, rows } = await listBookmarks(db, access, pageRange(input, BOOKMARKS_PER_PAGE));
    const ids = rows.map(({ questionId }) => questionId);
    const pointers = await loadPointers(site, { access, t, ownerId: access.viewer.id }, ids);
    const marked = ids.map((id) => loaded(pointers.posts, id).question);
    const people = await loadPeople(
      db,
      marked.map(({ authorId }) => authorId),
    );
    const list = marked.map((question) => ({
      ...pointers.pointerTo(question.id),
      ...presentFigures(site, question),
      id: postId(site.settings.current.seo.permalink, 'question', question.id),
      status: POST_STATUS[question.status],
      is_article: question.isArticle || undefined,
      create_time: unixSeconds(question.createdAt),
      user_info: presentUser(site, loaded(people, question.authorId)),
    }));
    return { count, list };
  });
}
