import { type Api, pageRange } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { presentMatch } from '../../3-content/questions';
import { presentTag, suggestTags } from '../../3-content/tags';
import { findPosts } from './find-posts';
import { loadHits } from './hits';
import { similarQuestions, suggestQuestions } from './like-questions';
import { parseQuery } from './parse-query';
import { formsIn } from './word-forms';

const PAGE_SIZE = 30;
const SIMILAR = 10;
const SUGGESTED = { questions: 6, tags: 3 };

export function setUpSearch(site: Site, api: Api): void {
  api.on('GET question/similar', async ({ input }) =>
    (await similarQuestions(site, input.title ?? '', SIMILAR)).map((question) => presentMatch(site, question)),
  );

  api.on('GET search/suggestions', async ({ input: { q } }) => {
    const tagName = q.replace(/[[\]]/g, '').trim();
    const [questions, tags] = await Promise.all([
      suggestQuestions(site, parseQuery(q), SUGGESTED.questions),
      tagName ? suggestTags(site.db, tagName, SUGGESTED.tags) : [],
    ]);
    return {
      questions: questions.map((question) => presentMatch(site, question)),
      tags: tags.map((tag) => presentTag(site, tag)),
    };
  });

  api.on('GET search', async ({ viewer, input }) => {
    const range = pageRange({ page: input.page, page_size: input.size }, PAGE_SIZE);
    const { ids, ...found } = await findPosts(site, viewer, parseQuery(input.q), input.order ?? 'relevance', range);
    const list = await loadHits(site, ids, found.terms);
    const shown = list.map(({ object }) => `${object.title} ${object.excerpt}`).join(' ');
    return { ...found, terms: [...new Set([...found.terms, ...formsIn(shown, found.terms)])], list };
  });
}
