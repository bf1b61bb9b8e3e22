// Gives the threads of `restricted-posts.ts` all that articles and the plugins of a knowledge base can attach to them.
import { subjectOf } from '@askloom/sdk/contract';
import { MARKER, TOPIC } from './hidden-posts';
import { SPACE } from './restricted-posts';
import { ask, tagNamed } from './sites';

export const KNOWLEDGE_PLUGINS = ['chat', 'content-health', 'experts', 'reports', 'templates'];

const ok = async (reply) => expect(await reply).toMatchObject({ code: 200 });
const keyOfTag = ({ tag_id: id }) => subjectOf('tag', id).id;
const spaceIdOf = async ({ admin }) => Number((await admin.call('GET space', { slug: SPACE })).id);

const nameExperts = ({ admin }, scope, type, { id }) =>
  ok(admin.attemptRoute('experts', 'PATCH experts', { scope, add: [{ type, id: Number(id) }] }));

/** The group has the outsiders in it too. */
export async function makeEveryoneAnExpert({ site, crowd }) {
  await nameExperts(site, { type: 'tag', id: keyOfTag(await tagNamed(site.admin, TOPIC)) }, 'group', crowd);
}

/** One answer is due, and owned by someone who is going to lose the thread. Another is obsolete. */
export async function addUpkeep({ site, colleague }, thread, owner) {
  const [due, obsolete] = thread.answers;
  const run = (client, name, { id }, input?) => ok(client.attemptCommand('content-health', name, 'answer', id, input));
  for (const post of [due, obsolete]) await run(site.admin, 'reassign', post, { owner_id: Number(owner.id) });
  await run(site.admin, 'verify', due);
  await run(colleague, 'outdated', due, { note: thread.mark('outdated') });
  await run(site.admin, 'obsolete', obsolete, { reason: thread.mark('obsolete') });
}

export async function addRestrictedKnowledge(scene) {
  const { site, secret, insider, former, colleague, outsider, crowd } = scene;
  const [spaceId, tagId] = [await spaceIdOf(site), keyOfTag(secret.tags[0])];
  await nameExperts(site, { type: 'space', id: spaceId }, 'group', crowd);
  await nameExperts(site, { type: 'tag', id: tagId }, 'member', outsider);
  await addUpkeep(scene, secret, former);

  scene.templateKeys = [];
  for (const [part, place] of Object.entries({ space: { spaceId }, tag: { tagId } })) {
    const [name, body, guidance] = ['name', 'body', 'guidance'].map((key) => secret.word(`${part}-template-${key}`));
    const { data } = await site.admin.attemptRoute('templates', 'POST templates', { name, body, guidance, ...place });
    scene.templateKeys.push(data.key);
  }

  const texts = { title: secret.mark('article'), content: `## ${secret.mark('heading')}`, tags: [TOPIC] };
  const article = await ask(colleague, { ...texts, space: SPACE, is_article: true });
  await colleague.call('PUT question/editors', {
    id: article.id,
    add_users: [former.username],
    add_groups: [crowd.handle],
  });
  await ok(insider.attemptCommand('content-health', 'outdated', 'question', article.id));
  secret.ids.push(article.id);

  // Only admins may see this in a report, and so no walk is to find it.
  await insider.call('POST search/progress', { search_id: 'insiders', step: 'shown', q: `${MARKER}-query`, count: 0 });
}

/** What the slash command answers to these searches, in a workspace that has the restricted space and in one that has not. */
export async function searchFromChat(site, searches) {
  const spaces = { opened: [await spaceIdOf(site)], closed: [1] };
  const tokenOf = (name) => name.padEnd(26, '0');
  const workspaces = Object.entries(spaces).map(([name, ids]) => ({
    service: 'mattermost',
    secret: tokenOf(name),
    spaces: ids,
  }));
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'chat', config_fields: { workspaces } });

  const replies = { opened: [], closed: [] };
  for (const [name, list] of Object.entries(replies))
    for (const text of searches) {
      const response = await site.visitor.fetchRoute(
        'chat',
        'POST mattermost',
        new URLSearchParams({ token: tokenOf(name), text }),
      );
      expect(response.status).toBe(200);
      list.push((await response.json()).text.replaceAll('\\', ''));
    }
  return replies;
}
