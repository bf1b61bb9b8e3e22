import { keyOf } from '@askloom/sdk/contract';
import { type Api, pageRange } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, withinSpace } from '../../3-content/access';
import { parseFilter } from '../../3-content/fields';
import { openQuestion } from '../../3-content/posts';
import { presentMatch, presentQuestionList } from '../../3-content/questions';
import { presentTag, suggestTags } from '../../3-content/tags';
import { findPosts } from './find-posts';
import { inOrder, listedAmong, similarQuestions, suggestQuestions } from './like-questions';
import { type ParsedQuery, parseQuery } from './parse-query';
import { markedWordsIn, presentHits } from './present';
import { announceProgress, wantsProgress } from './progress';
import { relatedIds, storeRelatedInBackground } from './related';

const PAGE_SIZE = 30;
const SIMILAR = 10;
export const RELATED = 6;
const SUGGESTED = { questions: 6, tags: 3 };

export async function setUpSearch(site: Site, api: Api<Access>): Promise<void> {
  await storeRelatedInBackground(site);
  const queryOf = (access: Access, text: string): ParsedQuery =>
    parseQuery(text, (operator) => parseFilter(site, access, ['question', 'answer'], operator));

  api.on('GET question/similar', async ({ access, input }) =>
    (await similarQuestions(site, access, input, SIMILAR)).map((question) => presentMatch(site, access, question)),
  );

  api.on('GET question/similar/tag', async ({ access, input }) => {
    const { question } = await openQuestion(site.db, access, keyOf('question', input.question_id));
    const listed = await listedAmong(site, access, await relatedIds(site, question));
    const related = await inOrder(site, listed.slice(0, RELATED));
    return { count: related.length, list: await presentQuestionList(site, access, related, true) };
  });

  api.on('GET search/suggestions', async ({ access, input: { q } }) => {
    const tagName = q.replace(/[[\]]/g, '').trim();
    const query = queryOf(access, q);
    const [questions, tags] = await Promise.all([
      suggestQuestions(site, withinSpace(access, query.space), query, SUGGESTED.questions),
      tagName ? suggestTags(site.db, access, tagName, SUGGESTED.tags) : [],
    ]);
    return {
      questions: questions.map((question) => presentMatch(site, access, question)),
      tags: tags.map((tag) => presentTag(site, tag)),
    };
  });

  api.on('GET search', async ({ access, input, isPrefetch, forPlugin, t }) => {
    const range = pageRange({ page: input.page, page_size: input.size }, PAGE_SIZE);
    const { ids, wanted, ...found } = await findPosts(
      site,
      access,
      queryOf(access, input.q),
      input.order ?? 'relevance',
      range,
    );
    if (range.page === 1 && !isPrefetch && !forPlugin && site.outbox.isWanted('search.performed')) {
      const search = { searcherId: access.viewer?.id ?? null, query: input.q, count: found.count };
      await site.db.writeIfAble((tx) => Promise.resolve(site.outbox.emit(tx, 'search.performed', search)));
    }
    const list = await presentHits(site, { access, t }, ids, wanted);
    const terms = [...new Set([...found.terms, ...markedWordsIn(list)])];
    return { ...found, terms, list, wants_progress: wantsProgress(site) || undefined };
  });

  api.on('POST search/progress', ({ access, input }) => announceProgress(site, access, input));
}
