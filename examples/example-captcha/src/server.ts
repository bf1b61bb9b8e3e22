import { randomInt, randomUUID } from 'node:crypto';
import { definePlugin } from '@askloom/sdk/server';
import { createChallenge, verifySolution } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';
import type { Challenge, Solution } from 'altcha-lib/types';
import type { Settings } from './settings';

const MOST_TRIES: Record<Settings['difficulty'], number> = { low: 400, medium: 2000, high: 10_000 };

const ROUNDS_PER_TRY = 5000;

interface Secret {
  challenge: Challenge;
  hmacSignatureSecret: string;
}

/** The library checks the shape of whatever this gives. */
function parseSolution(code: string): Solution | undefined {
  try {
    return JSON.parse(code) as Solution;
  } catch {
    return undefined;
  }
}

export default definePlugin<{ settings: Settings }>({
  captcha: {
    async create({ settings }) {
      const mostTries = MOST_TRIES[settings.difficulty];
      // The core keeps a secret with each challenge, so there is no lasting key to set up or to share between nodes.
      const hmacSignatureSecret = randomUUID();
      const challenge = await createChallenge({
        algorithm: 'PBKDF2/SHA-256',
        cost: ROUNDS_PER_TRY,
        counter: randomInt(mostTries),
        data: { mostTries },
        deriveKey,
        hmacSignatureSecret,
      });
      const secret: Secret = { challenge, hmacSignatureSecret };
      return { challenge: JSON.stringify(challenge), secret: JSON.stringify(secret) };
    },

    async verify({ secret, code }) {
      const solution = parseSolution(code);
      if (!solution) return false;
      return (await verifySolution({ ...(JSON.parse(secret) as Secret), solution, deriveKey })).verified;
    },
  },
});
