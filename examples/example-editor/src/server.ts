import { definePlugin } from '@askloom/sdk/server';
import type { Settings, UserSettings } from './settings';

export default definePlugin<{ settings: Settings; userSettings: UserSettings }>({
  routes: {
    'GET replies': async ({ user }, host) => [
      ...(user ? (await host.userSettings(user.id)).replies : []),
      ...host.settings.replies,
    ],
  },
});
