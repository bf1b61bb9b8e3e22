// Makes requests for every call from its schema: mostly valid, so that they reach the handler, with a field or two spoilt.
import { readdirSync } from 'node:fs';
import { CALLS, longId, MAX_KEY, routeOf } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import fc from 'fast-check';
import { inRepository, readJson } from '#test/locales';
import { openMailbox } from '#test/mailbox';
import { answer, ask, comment, newSite, OPEN_SITE, switchPlugin } from '#test/sites';
import { newTeam } from '#test/spaces';

const SEED = Number(process.env.TEST_SEED ?? 1);
const REQUESTS_PER_CALL = Number(process.env.TEST_REQUESTS ?? 40);

const nested = (depth) => (depth === 0 ? 1 : [{ inner: nested(depth - 1) }]);

const BAD_TEXTS = [
  ...['', ' ', '0', '-1', '\0', 'a\0b c\0d', '\ud800', 'half \udfff pair', '💥'.repeat(30), 'x'.repeat(3000)],
  ...['%', '_\\', '\' OR "', '$1 ? {{a}} $t(b)', '__proto__', 'constructor', '../..', 'a\r\nb: c', 'İß\u202e'],
  ...['9'.repeat(20), String(MAX_KEY + 1), 'zzzzzzzz', longId('question', MAX_KEY), longId('answer', 999_999)],
];
const BAD_NUMBERS = [0, -1, 0.5, MAX_KEY, MAX_KEY + 1, -MAX_KEY - 2, 2 ** 53, 1e21, 1e308];
const ANYTHING = [null, true, [], [null], [[]], {}, { length: 1 }, nested(7), nested(200), 7, 'text'];

let site, member, mailbox, team;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [member, mailbox] = await Promise.all([site.addMember(), openMailbox(site)]);
  team = await newTeam(site, member);
});

/** Things for one call to work on, by the names of the fields that take them. */
async function newSubjects() {
  const question = await ask(member);
  const [reply, remark] = [await answer(site.admin, question), await comment(member, question)];
  const [tag] = question.tags;
  return [
    [/group_id/, [team.group.id]],
    [/space_id/, [team.id]],
    [/^spaces?$|^slug$/, [team.slug]],
    [/^handle$|groups$/, [team.group.handle]],
    [/language/, ['de_DE']],
    [/question_id/, [question.id]],
    [/answer_id/, [reply.id]],
    [/comment_id/, [remark.comment_id]],
    [/tag_id/, [tag.tag_id]],
    [/user_id/, [String(Number(member.id) + 1)]],
    [/username|invite_user/, [member.username]],
    [/plugin_slug|^slug_name$/, ['reviewer-rules', tag.slug_name]],
    [/tag/, [tag.slug_name]],
    [/id$/, [question.id, reply.id, remark.comment_id, tag.tag_id, '1']],
    [/mail/, ['someone@example.org']],
    [/url|link|website/, [site.url]],
    [/./, ['Ordinary-words']],
  ];
}

function valid(schema, subjects, name = '') {
  const { type, anyOf, minimum = 1, maximum = 3 } = schema;
  if (anyOf) return fc.oneof(...anyOf.map((one) => valid(one, subjects, name)));
  if (schema.enum || 'const' in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  if (type === 'boolean') return fc.boolean();
  if (type === 'integer' || type === 'number') return fc.constantFrom(minimum, maximum, Math.max(minimum, 1));
  if (type === 'array')
    return fc.array(valid(schema.items, subjects, name), {
      minLength: schema.minItems,
      maxLength: Math.max(2, schema.minItems ?? 0),
    });
  if (type !== 'object') return fc.constantFrom(...subjects.find(([pattern]) => pattern.test(name))[1]);
  const fields = Object.entries(schema.properties ?? {}).map(([key, one]) => [key, valid(one, subjects, key)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
}

/** Most values are of the right type, since the schema stops the others at once. */
function spoilt(schema, subjects, name) {
  const fields = Object.entries(schema.properties ?? {});
  const likely =
    fields.length > 0
      ? fc
          .tuple(
            valid(schema, subjects, name),
            fc.oneof(...fields.map(([key, one]) => fc.record({ [key]: spoilt(one, subjects, key) }))),
          )
          .map((parts) => Object.assign({}, ...parts))
      : schema.type === 'array'
        ? spoilt(schema.items, subjects, name).chain((item) => fc.constantFrom([item], [item, item]))
        : fc.constantFrom(...(/integer|number/.test(schema.type) ? BAD_NUMBERS : BAD_TEXTS));
  return fc.oneof({ weight: 6, arbitrary: likely }, { weight: 1, arbitrary: fc.constantFrom(...ANYTHING) });
}

function send(name, input, isRepeated, token) {
  const { method, path } = routeOf(name);
  const headers = { Authorization: token, 'Content-Type': 'application/json' };
  // The site would send its mail wherever these two say.
  const kept = input?.constructor === Object &&
    name.endsWith('smtp') && { smtp_host: '127.0.0.1', smtp_port: mailbox.port };
  if (method !== 'GET')
    return fetch(site.url + path, { method, headers, body: JSON.stringify(kept ? { ...input, ...kept } : input) });
  const pairs = Object.entries(input ?? {}).flatMap(([key, value]) => [value].flat().map((one) => [key, String(one)]));
  const query = new URLSearchParams(isRepeated ? [...pairs, ...pairs.map(([key]) => [key, 'again'])] : pairs);
  return fetch(`${site.url}${path}?${query}`, { headers });
}

const MANIFESTS = readdirSync(inRepository('plugins')).map((slug) => readJson(`plugins/${slug}/plugin.json`));

/** A route or a command that declares no input still gets some. */
const ANY_INPUT = { type: 'object', properties: { id: { type: 'string' }, text: { type: 'string' } } };

const sample = (schema, subjects) =>
  fc.sample(
    fc.tuple(spoilt(schema.properties ? schema : ANY_INPUT, subjects, 'input'), fc.constantFrom('1', ...BAD_TEXTS)),
    {
      seed: SEED,
      numRuns: REQUESTS_PER_CALL / 4,
    },
  );

test("no request to a bundled plugin's routes and commands makes it fail", async () => {
  const faults = [];
  let taken = 0;
  const note = (name, input, status, text) => {
    taken += Number(status === 200);
    if (status === 500 || text.includes('error.plugin.unavailable'))
      faults.push(`${name} ${JSON.stringify(input).slice(0, 300)}: ${text}`);
  };
  for (const { slug_name: slug, routes = {}, commands = {}, bundled } of MANIFESTS.filter(
    (one) => one.routes ?? one.commands,
  )) {
    await switchPlugin(site, slug, true);
    const subjects = await newSubjects();
    for (const [route, { input: schema = ANY_INPUT }] of Object.entries(routes)) {
      for (const [input, part] of sample(schema, subjects)) {
        const name = route
          .replace(' ', ` plugins/${slug}/`)
          .replace(/:\w+/g, () => encodeURIComponent(part.toWellFormed()));
        const response = await send(name, input, false, site.admin.token);
        note(name, input, response.status, await response.text());
      }
    }
    for (const [name, { on, input: schema = ANY_INPUT }] of Object.entries(commands)) {
      const [type] = [on].flat();
      const [id] = subjects.find(([pattern]) => pattern.test(`${type === 'member' ? 'user' : type}_id`))[1];
      for (const [input] of sample(schema, subjects)) {
        const reply = await site.admin.attemptCommand(slug, name, type, id, input);
        note(`${slug} ${name}`, input, reply.code, JSON.stringify(reply));
      }
    }
    await switchPlugin(site, slug, bundled?.enabled ?? false);
  }
  expect(faults).toEqual([]);
  expect(taken).toBeGreaterThan(REQUESTS_PER_CALL);
}, 300_000);

test('no request that is made from a schema gets a 500, or leaves the site unsound', async () => {
  await site.addMember();
  // Settings last, since they may keep members from posting.
  const calls = Object.entries(CALLS)
    .filter(([, { input, access }]) => input && access !== 'install')
    .sort(([a], [b]) => /admin\/(site|sett|plug|main)/.test(a) - /admin\/(site|sett|plug|main)/.test(b));
  const [faults, statuses] = [[], { 200: 0, 400: 0 }];
  let subjects;
  for (const [name, { input: schema, access }] of calls) {
    if (!subjects || !/^GET|admin\/(site|sett|plug|main)/.test(name)) subjects = await newSubjects();
    const requests = fc.sample(fc.tuple(spoilt(schema, subjects, 'input'), fc.boolean(), fc.boolean()), {
      seed: SEED,
      numRuns: REQUESTS_PER_CALL,
    });
    for (const [input, isRepeated, asMember] of requests) {
      const { token } = asMember && !['moderator', 'staff', 'admin'].includes(access) ? member : site.admin;
      const response = await send(name, input, isRepeated, token);
      const text = await response.text();
      statuses[response.status] += 1;
      if (response.status >= 500) faults.push(`${name} ${JSON.stringify(input).slice(0, 300)}: ${text}`);
    }
  }
  expect(faults).toEqual([]);
  expect(site.output.stderr.split('\n').filter((line) => line.includes('"level":"error"'))).toEqual([]);
  expect(Math.min(statuses[200], statuses[400])).toBeGreaterThan((calls.length * REQUESTS_PER_CALL) / 10);
  await eventually(async () => expect(await site.run('check')).toMatchObject({ code: 0 }), 60_000);
}, 600_000);
