import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { familyOf } from './processes';
import type { BenchSite } from './site';

const TIMES = 10;
/** Long enough for a write's jobs to have run. */
const QUIET_MS = 700;

/** The calls of `fsync` and `fdatasync` by the site and its plugins for one write, as `strace` sees them. */
async function syncsFor({ site }: BenchSite, write: (turn: number) => Promise<unknown>): Promise<number> {
  const pids = familyOf(site.pid ?? 0).flatMap((pid) => ['-p', String(pid)]);
  const strace = spawn('strace', ['-f', '-e', 'trace=fsync,fdatasync', ...pids]);
  await once(strace, 'spawn');
  let output = '';
  strace.stderr.on('data', (text: Buffer) => (output += String(text)));
  await delay(QUIET_MS);
  for (let turn = 0; turn < TIMES; turn += 1) await write(turn).then(() => delay(QUIET_MS));
  strace.kill();
  await once(strace, 'close');
  const syncs = output.match(/sync\(/g)?.length;
  if (!syncs) throw new Error(`strace saw no sync: ${output}`);
  return syncs / TIMES;
}

export async function countSyncs(bench: BenchSite): Promise<Record<'answer' | 'vote', number>> {
  const writer = await bench.site.addMember();
  const idOf = (turn: number): string => bench.discussed[turn]?.id ?? '';
  // Until the counts of the views before have been written.
  await delay(3000);
  return {
    answer: await syncsFor(bench, (turn) =>
      writer.call('POST answer', { question_id: idOf(turn), content: `Answer ${turn}.` }),
    ),
    vote: await syncsFor(bench, (turn) => writer.call('POST vote/up', { object_id: idOf(turn) })),
  };
}
