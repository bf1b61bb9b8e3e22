import { type CallName, LIMITS, longId } from '@askloom/sdk/contract';
import { ADMIN } from '@askloom/sdk/testing';
import { COMMON_WORD, UNCOMMON_WORD } from './site';
import type { HeavyContent } from './worst-calls-site';

interface WorstCase {
  /** Tells the cases of one call apart. */
  what?: string;
  input?: object;
  /** A bundled plugin that is enabled for this case alone. */
  plugin?: string;
}

const FULL_PAGE = { page_size: LIMITS.pageSize.max };
/** The longest page that is served whatever it holds. */
const SHORT_PAGE = { page_size: 30 };
const LAST_PAGE = { ...FULL_PAGE, page: 1_000_000 };

const NO_INPUT: WorstCase[] = [{}];
const only = (input: object): WorstCase[] => [{ input }];
const named = (inputs: Record<string, object>): WorstCase[] =>
  Object.entries(inputs).map(([what, input]) => ({ what, input }));

const ENCODED = 'A'.repeat(20_000);
const credential = {
  id: 'A'.repeat(1400),
  response: { clientDataJSON: ENCODED, authenticatorData: ENCODED, signature: ENCODED, attestationObject: ENCODED },
};

const LETTERS = Array.from('abcdefghijklmnopqrstuvwxyz');
const queryOf = (words: string[]): string => words.join(' ').slice(0, LIMITS.searchQuery.max);
const QUERIES = {
  'a common word': COMMON_WORD,
  'one letter': 's',
  'many short words': queryOf([...LETTERS, ...LETTERS.flatMap((letter) => [`${letter}e`, `${letter}o`, `${letter}a`])]),
  'a long phrase': `"${`${COMMON_WORD} `.repeat(49)}"`,
};

/** No connector or user center is set up, so their calls are measured as far as their refusal. */
function accountCalls(): Partial<Record<CallName, WorstCase[]>> {
  const code = 'c'.repeat(500);
  const pass = 'p'.repeat(LIMITS.password.max);
  const credentials = Object.fromEntries(LETTERS.slice(0, 20).map((letter) => [letter, letter.repeat(4096)]));
  return {
    'POST user/register/email': only({ name: 'newcomer', e_mail: 'newcomer@example.org', pass }),
    'POST user/login/email': only({ e_mail: ADMIN.email, pass: 'p'.repeat(256) }),
    'POST user/email/verification': only({ code }),
    'POST user/password/reset': only({ e_mail: ADMIN.email }),
    'POST user/password/replacement': only({ code, pass }),
    'POST user/password/replacement/check': only({ code }),
    'POST join-invite/open': only({ code }),
    'POST user/login/pending': only({ ticket: code }),
    'POST user/login/code': only({ ticket: code, code: '123456' }),
    'POST user/login/passkey/options': only({}),
    'POST user/login/passkey': only({ credential }),
    'POST user/second-factors/app/options': only({ ticket: code }),
    'POST user/second-factors/app': only({ ticket: code, secret: 'A'.repeat(32), code: '123456' }),
    'POST user/second-factors/passkey/options': only({ ticket: code }),
    'POST user/second-factors/passkey': only({ ticket: code, name: 'Key', credential }),
    'PUT user/email': only({ code }),
    'PUT user/notification/unsubscribe': only({ code }),
    'GET user/info': NO_INPUT,
    'GET user/action/record': [{ input: { action: 'email' }, plugin: 'captcha-image' }],
    'POST connector/credentials': only({ slug_name: 'login-password', credentials }),
    'DELETE user/visit': NO_INPUT,
    'POST connector/binding/email': only({ binding_key: code, email: ADMIN.email }),
    'GET connector/info': NO_INPUT,
    'GET user-center/agent': NO_INPUT,
    'GET user-center/personal/branding': only({ username: code }),
    'GET wecom/login/url': NO_INPUT,
    'GET wecom/login/check': only({ key: code }),
  };
}

function siteCalls(): Partial<Record<CallName, WorstCase[]>> {
  return {
    'GET siteinfo': NO_INPUT,
    'GET siteinfo/introduction': NO_INPUT,
    'GET siteinfo/legal': only({ info_type: 'tos' }),
    'GET language/options': NO_INPUT,
    'GET language/config': NO_INPUT,
    'PUT language': only({ language: 'ru_RU' }),
    'GET user/privileges': NO_INPUT,
    'GET plugin/status': NO_INPUT,
    'GET plugin/remotes': NO_INPUT,
    'POST plugin/report': only({ plugin_slug_name: 'render-markdown', failure: 'load', detail: 'd'.repeat(500) }),
    'GET search/desc': NO_INPUT,
    'GET captcha/config': NO_INPUT,
    'GET render/config': NO_INPUT,
    'GET embed/config': NO_INPUT,
  };
}

function contentCalls({
  crowded,
  vastThread,
  vastAnswer,
  comment,
  tag,
}: HeavyContent): Partial<Record<CallName, WorstCase[]>> {
  return {
    'GET question/page': named({
      '1,000': { ...FULL_PAGE, order: 'active', in_days: 100_000 },
      'past the end': { ...LAST_PAGE, order: 'unanswered', tag: 'python', in_days: 99_999 },
    }),
    'GET question/info': named({ crowded: { id: crowded }, vast: { id: vastThread } }),
    'GET question/similar/tag': only({ question_id: crowded }),
    'GET question/link': only({ ...FULL_PAGE, question_id: crowded, order: 'score' }),
    'GET question/invite': only({ id: crowded }),
    'GET question/sidebar': only({ id: crowded }),
    'GET answer/page': named({
      '1,000 of 2 KB': { ...FULL_PAGE, question_id: crowded },
      'all the vast': { ...FULL_PAGE, question_id: vastThread },
      '30 vast': { ...SHORT_PAGE, question_id: vastThread },
    }),
    'GET answer/info': only({ id: vastAnswer }),
    'GET comment/page': only({ ...FULL_PAGE, page: 5, object_id: crowded, query_cond: 'vote', comment_id: comment }),
    'GET comment': only({ id: comment }),
    'GET meta/reaction': only({ object_id: crowded }),
    'GET revisions': named({ '100 of 64 KB': { object_id: crowded }, '100 vast': { object_id: vastAnswer } }),
    'GET tags/page': named({ all: FULL_PAGE, '30 vast': { ...SHORT_PAGE, slug_name: 'vast' } }),
    'GET tag': only({ id: tag }),
    'GET tags': only({ tags: Array.from({ length: 250 }, (_, index) => `vast${index}`).join() }),
    'GET tag/synonyms': only({ tag_id: tag }),
    'GET tags/following': NO_INPUT,
    'GET spaces': NO_INPUT,
    'GET space/menu': NO_INPUT,
    'GET space': only({ slug: 's'.repeat(100) }),
    'GET search/suggestions': Object.entries(QUERIES).map(([what, q]) => ({ what, input: { q } })),
    'POST search/progress': only({
      search_id: 'a'.repeat(40),
      step: 'shown',
      q: '[a] [b] [c] [d] [e] space:f',
      count: 1,
    }),
    'GET search': [
      ...Object.entries(QUERIES).map(([what, q]) => ({ what, input: { q, size: 50, order: 'score' } })),
      ...named({
        '50 vast': { q: UNCOMMON_WORD, size: 50 },
        'many negations': { q: queryOf(LETTERS.flatMap((letter) => [`-[${letter}]`, `-[${letter}a]`])), size: 50 },
        'no words, past the end': { q: 'score:-9', size: 50, page: 1_000_000, order: 'active' },
      }),
    ],
  };
}

function peopleCalls(username: string): Partial<Record<CallName, WorstCase[]>> {
  const ownPage = only({ ...FULL_PAGE, username, order: 'score' });
  const badge = longId('badge', 1);
  return {
    'GET user/ranking': NO_INPUT,
    'GET user/page': named({ '1,000': { ...FULL_PAGE, query: 'e' }, 'past the end': LAST_PAGE }),
    'GET user/staff': only(FULL_PAGE),
    'GET personal/user/info': only({ username }),
    'GET personal/qa/top': only({ username }),
    'GET personal/question/page': ownPage,
    'GET personal/answer/page': ownPage,
    'GET personal/comment/page': only({ ...FULL_PAGE, username, page: 5 }),
    'GET personal/rank/page': only({ ...FULL_PAGE, username }),
    'GET badges': NO_INPUT,
    'GET badge': only({ id: badge }),
    'GET badge/awards/page': only({ ...FULL_PAGE, badge_id: badge }),
    'GET badge/user/awards': only({ username }),
    'GET badge/user/awards/recent': only({ username }),
  };
}

/** The costliest inputs of each call that a visitor may make. `username` is who wrote the content. */
export function worstCalls(content: HeavyContent, username: string): Partial<Record<CallName, WorstCase[]>> {
  return { ...siteCalls(), ...contentCalls(content), ...peopleCalls(username), ...accountCalls() };
}

/** The same for the addresses that are not calls. */
export function worstAddresses(
  { crowded, vastThread }: HeavyContent,
  username: string,
): { what?: string; path: string; plugin?: string }[] {
  const feeds = '/answer/api/v1/plugins/feeds';
  return [
    ...[
      '/robots.txt',
      '/sitemap.xml',
      '/sitemap/question-9999.xml',
      '/opensearch.xml',
      '/manifest.json',
      '/openapi.json',
      '/api-docs',
      '/tos',
    ].map((path) => ({ path })),
    { what: 'A login redirect, and its failure page', path: '/answer/api/v1/connector/login/none' },
    { what: 'The page of the crowded question', path: `/questions/${crowded}?share=${username}` },
    { what: 'The page of the vast question', path: `/questions/${vastThread}` },
    { what: 'The feed of the vast question', path: `${feeds}/questions/${vastThread}`, plugin: 'feeds' },
    { what: "Their author's feed", path: `${feeds}/users/${username}`, plugin: 'feeds' },
  ];
}
