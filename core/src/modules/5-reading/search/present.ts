import { type Mark, postId, type SearchHit } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadHtmlStarts, shownTextOf } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { presentSpaceOf, type ViewContext } from '../../3-content/access';
import { loadWarnings } from '../../3-content/fields';
import { loadPosts, threadPostOf } from '../../3-content/posts';
import { loadQuestionTags, presentTag } from '../../3-content/tags';
import { excerptOf } from './excerpt';
import { findMarks, type Wanted } from './marks';

/** Characters of a post in which to look for its excerpt. Markup can make one many times this long. */
const SEARCHED_HTML = 150_000;

const rangesOf = (marks: Mark[] = []): number[][] => marks.map(({ start, end }) => [start, end]);

/** The words that are marked in these hits, in lower case. */
export function markedWordsIn(hits: SearchHit[]): string[] {
  const wordsIn = (text: string, ranges: number[][]): string[] =>
    ranges.map(([start, end]) => text.slice(start, end).toLowerCase());
  return hits.flatMap(({ object }) => [
    ...wordsIn(object.title, object.title_marks),
    ...wordsIn(object.excerpt, object.excerpt_marks),
  ]);
}

export async function presentHits(
  site: Site,
  { access, t }: ViewContext,
  ids: number[],
  wanted: Wanted,
): Promise<SearchHit[]> {
  const { db } = site;
  const { permalink } = site.settings.current.seo;
  const [htmls, posts] = await Promise.all([loadHtmlStarts(db, ids, SEARCHED_HTML), loadPosts(db, ids, 'answer')]);
  const found = [...posts.values()];
  const titles = found.map(({ question }) => question.title);
  const texts = found.map(({ id }) => shownTextOf(loaded(htmls, id)));
  const isAnyRestricted = found.some(({ question }) => access.spaces.all.get(question.spaceId)?.isRestricted ?? true);
  const [marks, tags, people, warningsOn] = await Promise.all([
    findMarks(site, wanted, [...texts, ...titles], isAnyRestricted),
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

  return found.map(threadPostOf).map((post, place) => {
    const { type, id, question, answer } = post;
    const { authorId, createdAt, score } = post.row;
    const excerpt = excerptOf(texts[place] ?? '', marks[place] ?? []);
    return {
      object_type: type,
      object: {
        id: postId(permalink, type, id),
        question_id: postId(permalink, 'question', question.id),
        title: question.title,
        url_title: question.slug,
        excerpt: excerpt.text,
        title_marks: rangesOf(marks[texts.length + place]),
        excerpt_marks: rangesOf(excerpt.marks),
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
