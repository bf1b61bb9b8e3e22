import { generateThread } from '../core/src/operations/seed/generate';
import type { Work } from './load';
import { cpuMsOf } from './processes';
import { type BenchSite, COMMON_WORD, UNCOMMON_WORD } from './site';

const API = '/answer/api/v1';

/** A hundred titles such as the site has, so every word is a common one. */
const SENTENCES = Array.from({ length: 2000 }, (_, number) => generateThread(1_000_000 + number, 2).title)
  .filter((title) => title.split(' ').length === 10)
  .slice(0, 100);

const sentence = (turn: number): string => encodeURIComponent(SENTENCES[turn % SENTENCES.length] ?? '');

/** Each with its target on SQLite, in units, where it has one. */
export async function readsOf({
  site,
  member,
  questions,
  long,
  discussed,
}: BenchSite): Promise<[name: string, work: Work, target?: number][]> {
  const { token } = member;
  const question = (turn: number): BenchSite['questions'][number] =>
    questions[turn % questions.length] ?? { id: long, slug: '' };
  const asMember = (address: string): Work => ({ path: () => API + address, token });
  const list = '/question/page?page_size=20';
  const lastPage = Math.floor((await site.visitor.call('GET question/page', {})).count / 20);
  const { username } = (await site.visitor.call('GET user/ranking')).users_with_the_most_reputation[0] ?? site.admin;
  const thread = (idOf: (turn: number) => string): Work => ({
    path: (turn) => API + (turn % 2 ? '/question/info?id=' : '/answer/page?question_id=') + idOf(Math.floor(turn / 2)),
    token,
    calls: 2,
  });
  const pageOf = ({ id, slug }: BenchSite['questions'][number]): string => `/questions/${id}/${slug}`;
  const uncached: Work = { path: (turn) => `${pageOf(question(turn))}?turn=${turn}` };
  const cached: Work = { path: (turn) => pageOf(question(turn % 20)) };
  const withComments: Work = {
    path: (turn) => `${pageOf(discussed[turn % discussed.length] ?? question(0))}?turn=${turn}`,
  };
  const gzip = { 'Accept-Encoding': 'gzip' };
  const { visit_token: visit } = (await member.call('GET user/info')) ?? {};
  return [
    ['Question list, visitor, JSON', { path: () => API + list }, 2],
    ['Question list, visitor, HTML', { path: () => '/questions' }, 2],
    ['Question list, member', asMember(list), 8],
    ['A question and its answers, member', thread((turn) => question(turn).id), 15],
    ['Question page, not cached', uncached, 30],
    ['Question page, not cached, gzip', { ...uncached, headers: gzip }, 30],
    ['Question page with comments', withComments, 35],
    ['Question page with comments, gzip', { ...withComments, headers: gzip }, 35],
    ['Question page, cached', cached, 3],
    ['Question page, cached, gzip', { ...cached, headers: gzip }, 3],
    ['Question page, member, gzip', { ...uncached, headers: { ...gzip, Cookie: `visit=${visit}` } }],
    ['Question list, member, gzip', { ...asMember(list), headers: gzip }],
    ['Search, uncommon word', asMember(`/search?q=${UNCOMMON_WORD}`), 20],
    ['Search, a word in every thread', asMember(`/search?q=${COMMON_WORD}`), 60],
    ['Search, a sentence of ten words', { path: (turn) => `${API}/search?q=${sentence(turn)}`, token }, 100],
    ['Notification poll', asMember('/notification/status'), 2.5],
    ['Last page of the list, member', asMember(`${list}&page=${lastPage}`)],
    ['A tag’s questions, member', asMember(`${list}&tag=python`)],
    [
      'A profile and its top posts, member',
      { path: (turn) => `${API}/personal/${turn % 2 ? 'user/info' : 'qa/top'}?username=${username}`, token, calls: 2 },
    ],
    ['A question with 500 answers, member', thread(() => long)],
  ];
}

/** Microseconds of CPU for each address in the first file of the sitemap. */
export async function sitemapCost({ site, pids }: BenchSite): Promise<number> {
  const before = cpuMsOf(pids());
  let rows = 0;
  while (rows < 200_000)
    rows += (await (await fetch(`${site.url}/sitemap/question-1.xml`)).text()).split('<url>').length - 1;
  return ((cpuMsOf(pids()) - before) / rows) * 1000;
}
