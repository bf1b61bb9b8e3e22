import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import type { ServiceName } from '@askloom/sdk/contract';
import { eventually, startSite, type TestSite } from '@askloom/sdk/testing';
import { printStrain, printStrainHeading } from './strain';

const SLUG = 'greedy';
const POSTS = 500;
const LONGEST_POST = 'Words and more words, without an end. '.repeat(1700);

const MANIFEST = {
  slug_name: SLUG,
  name: 'Greedy',
  description: '',
  version: '1.0.0',
  sdk: '^0.2.0',
  type: 'route',
  permissions: [
    'storage',
    'content',
    'caller',
    'http',
    'passwords',
    'sql',
    'bot',
    'members',
    'provisioning',
    'groups',
    'notify',
    'reputation',
  ],
  fields: { note: { on: 'question', type: 'text', label: 'Note', write: 'plugin' } },
  roles: { keeper: { label: 'Keeper' } },
  collections: { things: { indexes: ['rank'] } },
  settings: { type: 'object', properties: { server: { type: 'string', title: 'Server', format: 'uri' } } },
  routes: { 'POST run': { access: 'public' }, 'POST reply': { access: 'public' } },
};

/** `POST run` keeps 200 of a request under way for some seconds, and replies with how they ended. */
const SERVER = `exports.default = { routes: {
  'POST reply': ({ input }) => 'a'.repeat(input.bytes),
  'POST run': async (request, host) => {
    const things = host.collection('things'), ids = Array.from({ length: ${POSTS} }, (_, id) => id + 1);
    const groupId = (await host.groups.list()).find((group) => !group.isBuiltIn).id;
    const numbers = 'WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) ';
    const attempt = eval('(n) => ' + request.input.code), endings = {};
    let n = 0, isOver = false;
    const loop = async () => {
      while (!isOver) {
        const ending = await Promise.resolve(attempt(n++)).then(() => 'done', (error) => error.message);
        endings[ending] = (endings[ending] ?? 0) + 1;
        await new Promise(setImmediate);
      }
    };
    for (let count = 0; count < (request.input.atOnce ?? 200); count += 1) loop();
    await new Promise((resolve) => setTimeout(resolve, 5500));
    isOver = true;
    return Object.entries(endings).map(([ending, count]) => count + ' × ' + ending).join(', ');
  },
} };`;

/** The dearest way that was found to use each service. The type has a new service listed here. */
const WORST: Record<Exclude<ServiceName, 'limitPassed'>, [what: string, code: string, atOnce?: number][]> = {
  log: [['long lines', "host.log.debug('a'.repeat(1e5))", 1]],
  'fields.owners': [['in a loop', 'host.fields.owners()']],
  site: [['in a loop', 'host.site()']],
  strings: [['in a loop', 'host.translator()']],
  userSettings: [['in a loop', 'host.userSettings(1)']],
  'jobs.enqueue': [['of 1 MB', "host.jobs.enqueue('a'.repeat(1e6), { delaySeconds: 1e6 })", 50]],
  'collection.put': [['of 256 KB', "things.put('' + n, { rank: -n, text: 'a'.repeat(260000) })"]],
  'collection.get': [['of 256 KB', "things.get('0')"]],
  'collection.find': [['of 100 such, sorted', "things.find({ orderBy: 'rank', offset: 100 })"]],
  'collection.count': [['of all', 'things.count()']],
  'collection.update': [['of 256 KB', "things.update('0', { rank: n })"]],
  'collection.increment': [['in 256 KB', "things.increment('0', 'rank')"]],
  batch: [
    [
      'of 100 writes to 256 KB',
      "host.batch((batch) => ids.slice(-100).forEach(() => batch.collection('things').increment('0', 'rank')))",
      10,
    ],
  ],
  'collection.delete': [['of each', "things.delete('' + n)"]],
  'fields.set': [
    [
      'of the longest text',
      "host.fields.set({ type: 'question', id: 10 + (n % 400) }, { note: ('' + n).padEnd(500, 'a') })",
    ],
  ],
  'fields.get': [['of 500', "host.fields.get('question', ids)"]],
  'members.get': [['of 500', 'host.members.get(ids)']],
  'members.find': [['500 by reputation', "host.members.find({ orderBy: 'reputation', limit: 500 })"]],
  'groups.list': [['in a loop', 'host.groups.list()']],
  'groups.add': [['of 500', 'host.groups.add(groupId, ids)']],
  'groups.remove': [['of 500, by turns with adding', "host.groups[n % 2 ? 'add' : 'remove'](groupId, ids)"]],
  'provisioning.setRules': [
    [
      'of 400 groups, anew',
      "host.provisioning.setRules({ loginProvider: null, adminGroups: ids.slice(0, 200).map((id) => 'a' + id + n), moderatorGroups: ids.slice(0, 200).map((id) => 'm' + id) })",
    ],
  ],
  'provisioning.loginProviders': [['in a loop', 'host.provisioning.loginProviders()']],
  'provisioning.add': [
    [
      'in a loop',
      "host.provisioning.add({ email: Math.random() + '@example.org', loginNames: ids.slice(0, 10).map(String) })",
    ],
  ],
  'provisioning.change': [
    [
      'of one by turns',
      "host.provisioning.add({ email: 'turns@example.org' }).then(({ userId }) => host.provisioning.change(userId, { active: n % 2 === 0, displayName: 'Name ' + n }))",
    ],
  ],
  'provisioning.remove': [
    [
      'by turns with adding',
      "host.provisioning.add({ email: 'leaver@example.org' }).then(({ userId }) => host.provisioning.remove(userId))",
    ],
  ],
  'provisioning.existing': [['of 500', 'host.provisioning.existing(ids)']],
  'provisioning.changeGroup': [
    [
      'of 50,000, by turns with none',
      "host.provisioning.changeGroup({ name: 'all', members: Array.from({ length: n % 2 ? 0 : 50000 }, (_, at) => at + 1) })",
    ],
  ],
  'provisioning.groupMembers': [['in a loop', "host.provisioning.groupMembers('all')"]],
  'roles.change': [
    [
      'of 50',
      "host.roles.change({ name: 'keeper', scope: { type: 'space', id: 1 }, add: ids.slice(0, 49).map((id) => ({ type: 'member', id })).concat({ type: 'group', id: groupId }) })",
    ],
  ],
  'roles.holders': [['of 500', "host.roles.holders({ name: 'keeper', spaceId: 1, tagIds: ids.slice(0, 100) })"]],
  'reputation.add': [
    ['up and down', "host.reputation.add({ userId: 2, amount: n % 2 ? -1 : 1, reason: 'a'.repeat(2000) })"],
  ],
  notify: [['to 500', "host.notify({ to: ids, message: 'a'.repeat(2000) })"]],
  'bot.account': [['in a loop', 'host.bot.account()']],
  'bot.call': [
    ['of the longest list', "host.bot.call('GET question/page', { page_size: 1000 })"],
    [
      'of the longest question',
      "host.bot.call('POST question', { title: 'From the bot ' + n, content: n + ' more words'.repeat(5500), tags: [{ slug_name: 'support' }] })",
    ],
  ],
  fetch: [
    ['of 5 MB', "host.fetch({ url: host.settings.server + '/5000000' })"],
    ['of 25 MB', "host.fetch({ url: host.settings.server + '/25000000', encoding: 'base64' })"],
  ],
  'fetch.open': [['and never read', "host.fetchStream({ url: host.settings.server + '/5000000', timeoutMs: 1000 })"]],
  'fetch.read': [
    [
      'of 5 MB',
      "host.fetchStream({ url: host.settings.server + '/5000000' }).then(async ({ body }) => { for await (const piece of body); })",
      50,
    ],
  ],
  'fetch.close': [
    [
      'before the reply',
      "host.fetchStream({ url: host.settings.server + '/5000000' }, { signal: AbortSignal.timeout(1) })",
    ],
  ],
  'caller.call': [['of the longest list', "request.call('GET question/page', { page_size: 1000 })"]],
  'content.call': [['of the longest list', "host.content.call('GET question/page', { page_size: 1000 })"]],
  'content.getPosts': [['500 of 64 KB', 'host.content.getPosts(ids)']],
  'content.listPosts': [['500 of 64 KB', 'host.content.listPosts(0, 500)']],
  'content.getCards': [['100 of 64 KB', 'host.content.getCards(ids.slice(-100))']],
  'content.getFacts': [['of 500', 'host.content.getFacts(ids)']],
  'content.listFacts': [['of all', 'host.content.listFacts({ limit: 2000 })']],
  'content.countPosts': [['by tag', "host.content.countPosts({ type: 'question', by: 'tagId' })"]],
  'logins.end': [['of nobody', "host.logins.end({ sessionId: 'none' })"]],
  'passwords.verify': [['of wrong ones', "host.passwords.verify('admin@example.com', 'wrong')"]],
  'sql.read': [
    ['without end', "host.sql.read({ text: numbers + 'SELECT count(*) FROM c' })", 10],
    ['of 4 million rows', "host.sql.read({ text: numbers + 'SELECT x FROM c LIMIT 4000000' })", 10],
  ],
  'sql.write': [
    [
      'that cannot be interrupted',
      "host.sql.write([{ text: host.sql.dialect === 'sqlite' ? `SELECT hex(zeroblob(4e6)) LIKE '%' || hex(zeroblob(2e4)) || 'x'` : 'SELECT pg_sleep(60)' }])",
      10,
    ],
    [
      'that locks every question, without end',
      "host.sql.write([{ text: 'UPDATE questions SET score = score' }, { text: numbers + 'SELECT count(*) FROM c' }])",
      10,
    ],
  ],
};

async function writePlugin(): Promise<string> {
  const folder = path.join(await mkdtemp(path.join(os.tmpdir(), 'askloom-bench-')), SLUG);
  await mkdir(folder);
  await writeFile(path.join(folder, 'plugin.json'), JSON.stringify(MANIFEST));
  await writeFile(path.join(folder, 'server.cjs'), SERVER);
  return folder;
}

/** Returns the id of a short question, for the member who looks on. */
async function addPosts({ admin }: TestSite): Promise<string> {
  const ask = (title: string, content: string): Promise<{ id: string }> =>
    admin.call('POST question', { title, content, tags: [{ slug_name: 'support' }] });
  for (let number = 0; number < POSTS; number += 1) await ask(`Long question ${number}`, LONGEST_POST);
  const { id } = await ask('A short question', 'About a quokka.');
  await eventually(async () => {
    if ((await admin.call('GET search', { q: 'quokka' })).count === 0) throw new Error('Not yet indexed');
  }, 120_000);
  return id;
}

/** So that each of the ids that a request names is somebody's. */
async function addMembers({ admin }: TestSite): Promise<void> {
  await admin.call('POST admin/group', { name: 'Crowd' });
  for (let number = 0; number < POSTS; number += 1) {
    const account = {
      display_name: `member${number}`,
      email: `crowd${number}@example.com`,
      password: 'a long passphrase',
    };
    await admin.call('POST admin/user', account);
  }
}

/** Has a plugin use each host service as hard as it can, beside a member who reads and writes. */
export async function benchServices(only: RegExp): Promise<void> {
  const folder = await writePlugin();
  const downloads = createServer(({ url = '' }, response) => response.end(Buffer.alloc(Number(url.slice(1)), 'a')));
  await once(downloads.listen(0, '127.0.0.1'), 'listening');
  const site = await startSite({ plugins: [folder] });
  try {
    const scene = { site, member: await site.addMember(), questionId: await addPosts(site) };
    await addMembers(site);
    const named = { plugin_slug_name: SLUG };
    const server = `http://127.0.0.1:${(downloads.address() as AddressInfo).port}`;
    await site.admin.call('PUT admin/plugin/config', { ...named, config_fields: { server } });
    await site.admin.call('PUT admin/plugin/status', { ...named, enabled: true });

    const call = async (route: string, input: object): Promise<string> => {
      const { code, data, msg } = await site.admin.attemptRoute(SLUG, route, input);
      return code === 200 ? String(data).slice(0, 200) : msg;
    };
    const cases = Object.entries(WORST).flatMap(([service, ways]) =>
      ways.map(([what, code, atOnce]) => [`${service} ${what}`, () => call('POST run', { code, atOnce })] as const),
    );
    for (const megabytes of [15, 100]) {
      const replies = async (): Promise<string> => {
        const all = Array.from({ length: 20 }, () => call('POST reply', { bytes: megabytes * 2 ** 20 }));
        return [...new Set(await Promise.all(all))].map((one) => (one.startsWith('aaa') ? 'done' : one)).join(', ');
      };
      cases.push([`20 replies of ${megabytes} MB from a route`, replies]);
    }

    printStrainHeading();
    for (const [name, work] of cases.filter(([name]) => only.test(name))) {
      // So that no case pays for the one before.
      await site.restart();
      await printStrain(scene, name, work);
    }
  } finally {
    downloads.close();
    await site.dispose();
    await rm(path.dirname(folder), { recursive: true });
  }
}
