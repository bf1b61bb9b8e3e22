import { solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/web/pbkdf2';
import type { Challenge } from 'altcha-lib/types';

/** The site forgets a challenge after six minutes. */
const TIMEOUT_MS = 5 * 60_000;

/** Resolves with the code, or with nothing if it was aborted or took too long. */
export async function solve(
  text: string,
  controller: AbortController,
  onProgress: (percent: number) => void,
): Promise<string | undefined> {
  const challenge = JSON.parse(text) as Challenge;
  const mostTries = Number(challenge.parameters.data?.mostTries);
  let tries = 0;
  // Each key is derived asynchronously by the browser, so the page stays responsive without a worker.
  const solution = await solveChallenge({
    challenge,
    controller,
    timeout: TIMEOUT_MS,
    deriveKey(...input) {
      tries += 1;
      onProgress(Math.floor((100 * tries) / mostTries));
      return deriveKey(...input);
    },
  });
  return solution ? JSON.stringify(solution) : undefined;
}
