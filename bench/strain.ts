import type { TestMember, TestSite } from '@askloom/sdk/testing';
import { setTimeout as delay } from 'node:timers/promises';
import { cpuMsOf, memoryMbOf } from './processes';

const SAMPLE_EVERY_MS = 50;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function printStrainHeading(): void {
  console.log('  took  core CPU  core peak  slowest read  slowest write');
}

/** Prints what `work` costs the site's own process, and how long a member who uses the site meanwhile has to wait. */
export async function printStrain(
  { site, member, questionId }: { site: TestSite; member: TestMember; questionId: string },
  name: string,
  work: () => Promise<string>,
): Promise<void> {
  const core = [site.pid ?? 0];
  const worst = { megabytes: 0, read: 0, write: 0 };
  const over = new AbortController();
  const repeat = async (kind: keyof typeof worst, measure: () => Promise<number>): Promise<void> => {
    do {
      worst[kind] = Math.max(worst[kind], await measure());
      await delay(SAMPLE_EVERY_MS);
    } while (!over.signal.aborted);
  };

  let bookmark = false;
  const write = (): Promise<unknown> =>
    member.call('POST collection/switch', { object_id: questionId, bookmark: (bookmark = !bookmark) });
  const meters = [
    repeat('megabytes', () => Promise.resolve(memoryMbOf(core))),
    repeat('read', () => timed(() => member.call('GET question/info', { id: questionId }))),
    repeat('write', () => timed(write)),
  ];

  const cpuBefore = cpuMsOf(core);
  let outcome = '';
  const took = await timed(async () => (outcome = await work())).finally(() => over.abort());
  const cpu = cpuMsOf(core) - cpuBefore;
  await Promise.all(meters);

  const seconds = (ms: number, width: number): string => `${(ms / 1000).toFixed(2)} s`.padStart(width);
  const peak = `${worst.megabytes.toFixed(0)} MB`.padStart(11);
  console.log(
    `${seconds(took, 7)}${seconds(cpu, 9)}${peak}${seconds(worst.read, 14)}${seconds(worst.write, 15)}  ${name}: ${outcome}`,
  );
}
