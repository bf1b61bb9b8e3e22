import { postId, type SearchHit } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadHtmlStarts, shownTextOf } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { presentSpaceOf, type ViewContext } from '../../3-content/access';
import { loadWarnings } from '../../3-content/fields';
import { loadPosts, threadPostOf } from '../../3-content/posts';
import { loadQuestionTags, presentTag } from '../../3-content/tags';
import { excerptAround } from './excerpt';

/** Characters of a post in which to look for its excerpt. Markup can make one many times this long. */
const SEARCHED_HTML = 150_000;

export async function presentHits(
  site: Site,
  { access, t }: ViewContext,
  ids: number[],
  terms: string[],
): Promise<SearchHit[]> {
  const { db } = site;
  const { permalink } = site.settings.current.seo;
  const [htmls, posts] = await Promise.all([loadHtmlStarts(db, ids, SEARCHED_HTML), loadPosts(db, ids, 'answer')]);
  const found = [...posts.values()];
  const [tags, people, warningsOn] = await Promise.all([
    loadQuestionTags(
      db,
      found.map(({ question }) => question.id),
    ),
    loadPeople(
      db,
      found.map(({ row }) => row.authorId),
    ),
    loadWarnings(site, access, found, t.language),
  ]);

  return found.map(threadPostOf).map((post) => {
    const { type, id, question, answer } = post;
    const { authorId, createdAt, score } = post.row;
    return {
      object_type: type,
      object: {
        id: postId(permalink, type, id),
        question_id: postId(permalink, 'question', question.id),
        title: question.title,
        url_title: question.slug,
        excerpt: excerptAround(shownTextOf(loaded(htmls, id)), terms),
        created_at: unixSeconds(createdAt),
        vote_count: score,
        is_article: question.isArticle || undefined,
        answer_count: question.answerCount,
        accepted: answer ? question.acceptedAnswerId === id : question.acceptedAnswerId !== null,
        status: !answer && question.status === 'closed' ? 'closed' : 'available',
        user_info: presentUser(site, loaded(people, authorId)),
        tags: loaded(tags, question.id).map((tag) => presentTag(site, tag)),
        space: presentSpaceOf(access, question),
        warnings: warningsOn(post),
      },
    };
  });
}
