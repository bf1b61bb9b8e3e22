import { definePlugin } from '@askloom/sdk/server';
import type { Settings } from './settings';

export default definePlugin<{ settings: Settings }>({
  routes: {
    'GET greeting': async (_request, host) => ({
      greeting: host.settings.greeting,
      waves: await host.collection('waves').count(),
    }),
    'POST wave': ({ user }, host) => host.collection('waves').put(String(user?.id), { at: Date.now() }),
  },
});
