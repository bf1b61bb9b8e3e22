import type { CountQuery, FactsFilter } from '@askloom/sdk/server';
import type { ReportsHost } from './host';
import type { Contributor } from './report';

/** What a member has posted. It has no name, so it stays right when they change theirs. */
export type Tally = Omit<Contributor, 'name' | 'url'> & { id: number };

const COUNTED = {
  questions: { type: 'question', isArticle: false },
  articles: { type: 'question', isArticle: true },
  answers: { type: 'answer' },
  accepted: { type: 'answer', isAccepted: true },
} satisfies Record<string, Omit<CountQuery, 'by'>>;

const BY_MEMBER = { by: 'authorId', isByMember: true } as const;

/** Every member who has posted a question, an article or an answer, from the top contributor down. */
export async function rankMembers(host: ReportsHost, posts: FactsFilter): Promise<Tally[]> {
  const tallies = new Map<number, Tally>();
  for (const name of Object.keys(COUNTED) as (keyof typeof COUNTED)[]) {
    for (const { id, count, score } of await host.content.countPosts({ ...posts, ...COUNTED[name], ...BY_MEMBER })) {
      const tally = tallies.get(id) ?? { id, score: 0, answers: 0, accepted: 0, questions: 0, articles: 0 };
      tally[name] = count;
      if (name !== 'accepted') tally.score += score;
      tallies.set(id, tally);
    }
  }
  const postsOf = ({ answers, questions, articles }: Tally): number => answers + questions + articles;
  return [...tallies.values()].sort(
    (a, b) => b.score - a.score || b.accepted - a.accepted || postsOf(b) - postsOf(a) || a.id - b.id,
  );
}

/** Those who are ranked, and those who have only commented. */
export async function countActive(host: ReportsHost, posts: FactsFilter, ranked: Tally[]): Promise<number> {
  const commenters = await host.content.countPosts({ ...posts, type: 'comment', ...BY_MEMBER });
  return new Set([...ranked, ...commenters].map(({ id }) => id)).size;
}

/** With their present names. Whoever has been deleted meanwhile is left out. */
export async function nameMembers(host: ReportsHost, tallies: Tally[]): Promise<Contributor[]> {
  const members = await host.members.get(tallies.map(({ id }) => id));
  return tallies.flatMap(({ id, ...figures }) => {
    const member = members.find((one) => one.id === id);
    return member ? { name: member.displayName, url: member.url, ...figures } : [];
  });
}
