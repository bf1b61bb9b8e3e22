import { createHash, timingSafeEqual } from 'node:crypto';
import { definePlugin } from '@askloom/sdk/server';
import type { Settings } from './settings';

const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

export default definePlugin<{ settings: Settings }>({
  connector: {
    authenticate({ code = '' }, host) {
      const person = host.settings.people.find((candidate) => timingSafeEqual(hashOf(candidate.code), hashOf(code)));
      // A verified address joins the account that has it, so say so only of one that you can vouch for.
      return person ? { externalId: person.email, email: person.email, emailVerified: true } : null;
    },
  },
});
