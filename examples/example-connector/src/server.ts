import { createHash, timingSafeEqual } from 'node:crypto';
import { definePlugin, raw, type ExternalProfile, type RouteRequest } from '@askloom/sdk/server';
import { phonePage } from './phone-page';
import type { Settings } from './settings';

const LABEL = 'Staff directory';

const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

function profileOf({ name, email, team = '', page, points, suspended }: Settings['people'][number]): ExternalProfile {
  return {
    displayName: name,
    email,
    // An admin typed it.
    emailVerified: true,
    bio: team,
    links: page ? [{ label: LABEL, url: page }] : [],
    reputation: points,
    status: suspended ? 'suspended' : 'normal',
  };
}

export default definePlugin<{ settings: Settings }>({
  routes: {
    'GET phone': ({ input }: RouteRequest<{ state: string }>) =>
      raw(phonePage(input.state), { headers: { 'Content-Type': 'text/html; charset=utf-8' } }),
  },

  connector: {
    providers: ({ settings }) => [
      {
        name: 'staff',
        label: LABEL,
        userCenter: {
          qrCode: true,
          app: settings.app === 'none' ? undefined : settings.app,
          keepsLocalAccounts: settings.keeps_local_accounts,
          requiresEmail: settings.requires_email,
          ownsRole: settings.owns_role,
          ownsStatus: settings.owns_status,
          ownsReputation: settings.owns_reputation,
          url: settings.home,
          profileSettingsUrl: settings.home,
          links: settings.home ? [{ label: LABEL, url: settings.home }] : [],
        },
      },
    ],

    begin: ({ callbackUrl, state }) => ({
      url: new URL(`../../plugins/example-connector/phone?state=${state}`, callbackUrl).href,
    }),

    finish({ query: { code = '' } }, { settings }) {
      const person = settings.people.find((one) => timingSafeEqual(hashOf(one.code), hashOf(code)));
      return person ? { externalId: person.id, ...profileOf(person) } : null;
    },

    profile({ externalId }, { settings }) {
      const person = settings.people.find(({ id }) => id === externalId);
      return person ? profileOf(person) : { status: 'deleted' };
    },
  },
});
