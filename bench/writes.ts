import { requestOf } from '@askloom/sdk/contract';
import autocannon from 'autocannon';
import { load } from './load';
import { familyOf, memoryMbOf } from './processes';
import type { BenchSite } from './site';

const CLIENTS = 50;

type Figures = Record<'rate' | 'errors' | 'p99' | 'memoryMb', number>;

/** Fifty members ask, answer and vote as fast as they are answered, while ten connections read threads. */
export async function measureWrites({ site, member, questions, pids }: BenchSite, seconds: number): Promise<Figures> {
  const tokens: string[] = [];
  while (tokens.length < CLIENTS) tokens.push((await site.addMember()).token);
  const idOf = (turn: number): string => questions[turn % questions.length]?.id ?? '';
  let turn = 0;

  const nextWrite = (): autocannon.Request => {
    const content = `Some **text**, number ${(turn += 1)}.`;
    const { path, body } =
      turn % 4 === 0
        ? requestOf('POST question', { title: `Question ${turn}`, content, tags: [{ slug_name: 'python' }] })
        : turn % 4 === 1
          ? requestOf('POST answer', { question_id: idOf(turn), content })
          : requestOf('POST vote/up', { object_id: idOf(turn) });
    // Each round of the questions has other voters, so that no vote is a repeat.
    const authorization = tokens[(turn + Math.floor(turn / questions.length)) % CLIENTS];
    return { method: 'POST', path, body, headers: { authorization, 'content-type': 'application/json' } };
  };
  const reading = {
    path: (next: number) => `/answer/api/v1/question/info?id=${idOf(next)}`,
    token: member.token,
    rate: 200,
  };
  const run = (duration: number): Promise<autocannon.Result[]> =>
    Promise.all([
      autocannon({
        url: site.url,
        connections: CLIENTS,
        duration,
        sampleInt: 100,
        requests: [{ setupRequest: (request) => ({ ...request, ...nextWrite() }) }],
      }),
      load({ url: site.url, pids }, reading, duration),
    ]);

  await run(seconds / 2);
  const [writes, reads] = (await run(seconds)) as [autocannon.Result, autocannon.Result];
  return {
    rate: writes['2xx'] / writes.duration,
    errors: writes.non2xx + writes.errors,
    p99: reads.latency.p99,
    memoryMb: memoryMbOf(familyOf(site.pid ?? 0)),
  };
}
