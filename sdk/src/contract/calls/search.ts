import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { MAX_KEY } from '../ids';
import { LIMITS } from '../limits';
import { QuestionMatch, SearchHit } from '../shapes/posts';
import { Captcha, OneOf, PageNumber, PageOf, Text } from '../shapes/primitives';
import { TagBrief } from '../shapes/tags';

const SearchOrder = OneOf(['relevance', 'newest', 'active', 'score']);
export type SearchOrder = Static<typeof SearchOrder>;

export const searchCalls = defineCalls({
  'GET search/suggestions': {
    summary: 'A few questions and tags for a query that is still being typed',
    access: 'optional',
    input: Type.Object({ q: Text(LIMITS.searchQuery) }),
    reply: Type.Object({ questions: Type.Array(QuestionMatch), tags: Type.Array(TagBrief) }),
  },
  'GET search': {
    summary: 'Search questions and answers',
    access: 'optional',
    input: Type.Object({
      q: Text(LIMITS.searchQuery, 'not-blank'),
      order: Type.Optional(SearchOrder),
      ...Captcha,
      page: PageNumber,
      size: Type.Optional(Type.Integer({ minimum: 1, maximum: 50 })),
    }),
    reply: Type.Object({
      ...PageOf(SearchHit).properties,
      terms: Type.Array(Type.String(), {
        description: 'The words and phrases of the query, then their other forms on this page',
      }),
      matched: OneOf(['all', 'any'], '"any" when no post has all the terms'),
      corrections: Type.Array(Type.Object({ typed: Type.String(), word: Type.String() }), {
        description: 'Words that were not found, each with the near word that was searched for in its place',
      }),
      wants_progress: Type.Optional(Type.Boolean({ description: 'A plugin listens for POST search/progress' })),
    }),
  },
  'POST search/progress': {
    summary: "The search page says that it has shown a search's results, or that one was opened",
    access: 'optional',
    input: Type.Object({
      search_id: Type.String({ pattern: '^[0-9a-z]{8,40}$', description: 'Random, and made by the browser' }),
      step: OneOf(['shown', 'followed']),
      q: Text(LIMITS.searchQuery, 'not-blank'),
      count: Type.Integer({ minimum: 0, maximum: MAX_KEY }),
    }),
  },
});
