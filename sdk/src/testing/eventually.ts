import { setTimeout as delay } from 'node:timers/promises';

/** Repeats a check until it passes, for what the site does in the background. Past the deadline, it fails as the check did. */
export async function eventually<Result>(check: () => Result | Promise<Result>, deadlineMs = 20_000): Promise<Result> {
  const end = performance.now() + deadlineMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > end) throw error;
      await delay(40);
    }
  }
}
