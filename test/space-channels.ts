// Receives all that a site sends out by itself: mail, webhooks, and what it tells plugins.
import { EVENT_NAMES } from '@askloom/sdk/contract';
import { inside, probe } from './archives';
import { decoded, openMailbox } from './mailbox';
import { SPACE, untilIdle } from './restricted-posts';
import { switchPlugin } from './sites';
import { serve } from './web-server';

/** More than the site has posts. */
export const EVERY_KEY = Array.from({ length: 100 }, (_, index) => index + 1);

const GUARDS = ['post.save', 'post.vote', 'tag.save'];

const HOOKS = {
  reviewer: `review(post) { heard.reviewer.push(post); return { status: 'approved' }; }`,
  search: `query(query) { heard.search.push(query); return ${JSON.stringify(EVERY_KEY)}; }`,
};

/** A plugin that notes in `heard` all that it is told, and uses any service on request. */
export const listeningPlugin = (slug, type, ...permissions) =>
  probe(slug, {
    type: ['route', type],
    permissions: ['bot', 'caller', 'content', 'guard', 'members', 'reputation', 'sql', 'storage', ...permissions],
    fields: { [`of_${slug}`]: { on: 'question', type: 'number', label: 'Key', read: 'plugin', write: 'plugin' } },
    guards: GUARDS,
    events: EVENT_NAMES,
    server: `start() { globalThis.heard = { events: [], guards: [], reviewer: [], search: [] }; },
      guards: { ${GUARDS.map((action) => `'${action}': (request) => void heard.guards.push(request)`)} },
      onEvents(events) { heard.events.push(...events); },
      ${type}: { ${HOOKS[type]} }`,
  });

/** One endpoint that names the restricted space, and one that does not. */
async function openWebhooks(site) {
  const bodies = { named: [], unnamed: [] };
  const receiver = (name) => async (request, response) => {
    bodies[name].push(Buffer.concat(await request.toArray()).toString());
    response.end();
  };
  const { url } = await serve({ '/named': receiver('named'), '/unnamed': receiver('unnamed') });
  const everything = { acceptances: true, comments: true, edits: true, closures: true };
  const endpoints = [
    { url: `${url}/named`, spaces: SPACE, ...everything },
    { url: `${url}/unnamed`, ...everything },
  ];
  await switchPlugin(site, 'webhooks', true);
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'webhooks', config_fields: { endpoints } });
  return bodies;
}

/** `members`, by name, ask for every kind of mail. Of the two plugins, only `trusted` may read restricted spaces. */
export async function openChannels(site, members) {
  const webhooks = await openWebhooks(site);
  await site.addPlugin(listeningPlugin('listener', 'reviewer'));
  await site.addPlugin(listeningPlugin('trusted', 'reviewer', 'restricted'));
  const mailbox = await openMailbox(site);
  const on = { enable: true };
  for (const member of Object.values(members))
    await member.call('PUT user/notification/config', {
      inbox: on,
      all_new_question: on,
      all_new_question_for_following_tags: on,
    });

  /** Takes what has been sent since the last time, by the name of the endpoint, the member or the plugin. */
  async function takeSent() {
    await untilIdle(site);
    const taken = { named: webhooks.named.splice(0), unnamed: webhooks.unnamed.splice(0) };
    const mails = mailbox.mails.splice(0);
    for (const [name, { email }] of Object.entries(members))
      taken[name] = mails.filter(({ to }) => to === email).map(({ text }) => text + JSON.stringify(decoded(text)));
    const heard =
      '({ events: heard.events.splice(0), guards: heard.guards.splice(0), reviewer: heard.reviewer.splice(0) })';
    for (const slug of ['listener', 'trusted']) taken[slug] = await inside(site.visitor, slug, heard);
    return taken;
  }
  return { mailbox, takeSent };
}
