import type { FactsFilter, PostFacts } from '@askloom/sdk/server';
import { type ReportsHost, type Steps, STILL_WORKING } from './host';
import { type Figures, MOST_ROWS } from './report';

const STEP = 2000;

/** All that a report keeps in memory of each question. */
export interface Question extends Pick<PostFacts, 'createdAt' | 'spaceId' | 'tagIds'> {
  firstAnswerMs: number | null;
  acceptedAnswerMs: number | null;
}

export type Viewed = Pick<PostFacts, 'id' | 'views'>;

export async function* readQuestions(
  host: ReportsHost,
  filter: FactsFilter,
): Steps<{ questions: Question[]; articles: number; mostRead: Viewed[] }> {
  const questions: Question[] = [];
  let mostRead: Viewed[] = [];
  let [articles, after] = [0, 0];
  for (;;) {
    const step = await host.content.listFacts({ ...filter, type: 'question', after, limit: STEP });
    for (const { id, isArticle, createdAt, spaceId, tagIds, firstAnswerAt, acceptedAnswerAt } of step) {
      // An imported answer can be older than its question, if it was merged in from another.
      const waitFor = (at: number | null): number | null => (at === null ? null : Math.max(0, at - createdAt));
      const waits = { firstAnswerMs: waitFor(firstAnswerAt), acceptedAnswerMs: waitFor(acceptedAnswerAt) };
      if (isArticle) articles += 1;
      else questions.push({ createdAt, spaceId, tagIds, ...waits });
      after = id;
    }
    mostRead = [...mostRead, ...step.filter(({ views }) => views > 0)]
      .sort((a, b) => b.views - a.views || a.id - b.id)
      .slice(0, MOST_ROWS);
    if (step.length < STEP) return { questions, articles, mostRead };
    yield STILL_WORKING;
  }
}

function medianOf(values: number[]): number | null {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  const [low, high] = [sorted[Math.floor(middle)], sorted[Math.ceil(middle)]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

export function figuresOf(questions: Question[] = []): Figures {
  const first = questions.map(({ firstAnswerMs }) => firstAnswerMs).filter((ms) => ms !== null);
  const accepted = questions.map(({ acceptedAnswerMs }) => acceptedAnswerMs).filter((ms) => ms !== null);
  return {
    questions: questions.length,
    answered: first.length,
    accepted: accepted.length,
    firstAnswerMs: medianOf(first),
    acceptedAnswerMs: medianOf(accepted),
  };
}
