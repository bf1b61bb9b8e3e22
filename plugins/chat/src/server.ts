import { routeOf } from '@askloom/sdk/contract';
import { definePlugin, raw, refuse } from '@askloom/sdk/server';
import { answer, type Command } from './answer';
import { mattermostReply } from './mattermost';
import { isSame, secretProblems, workspaceProvenBy } from './secrets';
import type { Settings } from './settings';
import { isSignedWith, slackReply, typedIn } from './slack';
import type { Addresses } from './types';

const json = (body: object): ReturnType<typeof raw> =>
  raw(JSON.stringify(body), { headers: { 'Content-Type': 'application/json' } });

export default definePlugin<{ settings: Settings }>({
  checkSettings: ({ workspaces }) => [
    ...secretProblems(workspaces),
    ...workspaces.flatMap(({ spaces }, index) =>
      spaces.length > 0 ? [] : { field: `workspaces.${index}.spaces`, message: 'spaces.none' },
    ),
  ],

  routes: {
    async 'POST slack'(request: Command & { input: { ssl_check: string } }, host) {
      // Slack tests the site's certificate this way, and wants only a 200.
      if (request.input.ssl_check) return raw('');
      const workspace = workspaceProvenBy(host.settings.workspaces, 'slack', (secret) => isSignedWith(secret, request));
      if (!workspace) return refuse(401, 'unverified');
      return json(slackReply(await answer(host, workspace, request, typedIn(request.input.text))));
    },

    // The token is also in the Authorization header, which the site keeps from plugins.
    async 'POST mattermost'(request: Command & { input: { token: string } }, host) {
      const { token, text } = request.input;
      const workspace = workspaceProvenBy(host.settings.workspaces, 'mattermost', (secret) => isSame(token, secret));
      if (!workspace) return refuse(401, 'unverified');
      return json(mattermostReply(await answer(host, workspace, request, text)));
    },

    async 'GET addresses'(_request, host): Promise<Addresses> {
      const base = (await host.site()).url + routeOf('POST plugins/chat').path;
      return { slack: `${base}/slack`, mattermost: `${base}/mattermost` };
    },
  },
});
