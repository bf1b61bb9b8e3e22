import type { TestMember } from '@askloom/sdk/testing';
import { load } from './load';
import type { BenchSite } from './site';

const CLIENTS = 50;

/** Fifty members ask, answer and vote as fast as they are answered, while ten connections read threads. */
export async function measureWrites({ site, member, questions, pids }: BenchSite, seconds: number): Promise<string> {
  const writers: TestMember[] = [];
  while (writers.length < CLIENTS) writers.push(await site.addMember());
  const idOf = (turn: number): string => questions[turn % questions.length]?.id ?? '';
  const end = performance.now() + seconds * 1000;
  let [turn, done, errors] = [0, 0, 0];

  const write = async (writer: TestMember): Promise<void> => {
    while (performance.now() < end) {
      const content = `Some **text**, number ${(turn += 1)}.`;
      const { code } = await (turn % 4 === 0
        ? writer.attempt('POST question', { title: `Question ${turn}`, content, tags: [{ slug_name: 'python' }] })
        : turn % 4 === 1
          ? writer.attempt('POST answer', { question_id: idOf(turn), content })
          : writer.attempt('POST vote/up', { object_id: idOf(turn) }));
      if (code === 200) done += 1;
      else errors += 1;
    }
  };
  const reading = {
    path: (next: number) => `/answer/api/v1/question/info?id=${idOf(next)}`,
    token: member.token,
    rate: 200,
  };
  const [{ latency }] = await Promise.all([load({ url: site.url, pids }, reading, seconds), ...writers.map(write)]);
  return `${Math.round(done / seconds)} writes a second, ${errors} errors; 200 reads a second meanwhile had a p99 of ${latency.p99} ms`;
}
