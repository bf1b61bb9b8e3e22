// Every address that a site answers a GET at, taken from the code that serves it and filled in from a pool of values.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { CALLS, requestOf } from '@askloom/sdk/contract';
import { createRoutes } from '../shell/src/app/routes';
import { ADMIN_PAGES } from '../shell/src/pages/admin';
import { TABS } from '../shell/src/pages/people/profile-tabs';

const ROOT = path.join(__dirname, '..');

/** What to try in a field or a path's parameter, by its name. The first pattern that fits decides. */
function valuesByName({ questions, answers, comments, revisions, tags, badges, usernames, topic, ...more }) {
  const { spaces, groups, names = [], searches: others = [] } = more;
  const searches = [topic, ...others, topic.slice(0, -2), `[${topic}]`, `${topic} is:answer`, 'is:question'];
  return [
    [/^captcha_/, []],
    [/^question_?id$/i, questions],
    [/^answer_?id$/i, answers],
    [/^comment_?id$/i, comments],
    [/revision_id$/, revisions],
    [/^before$/, ['1000']],
    [/^tag_id$/, tags],
    [/^badge_id$/, badges],
    [/^user_id$/, more.userIds],
    [/^group_id$/, groups.map(({ id }) => id)],
    [/^handle$/, groups.map(({ handle }) => handle)],
    [/^space$/, spaces],
    [/^slug$/, [topic, ...names, ...spaces]],
    [/^object_id$/, [...questions, ...answers, ...comments, ...tags]],
    [/id$/i, [...questions, ...answers, ...comments, ...tags, ...badges]],
    [/^(username|user|actor)$/, usernames],
    [/^key$/, [topic, ...more.templateKeys]],
    [/^plugin_slug_name$/, more.plugins],
    [/^(tags?|name|slug_name|display_name|title|query|filter)$/, [topic, ...names]],
    [/^q$/, [...searches, ...usernames.map((name) => `user:${name}`), ...questions.map((id) => `inquestion:${id}`)]],
    [/^(type|subType)$/, ['inbox', 'achievement']],
    [/^actions?$/, ['question.edit']],
    [/^tab$/, [...TABS.keys()]],
    [/./, [topic, ...usernames, ...questions]],
  ];
}

export function valuesFor(pool, name, schema = {}) {
  if (schema.enum) return schema.enum;
  if (schema.type === 'boolean') return [true, false];
  if (name === 'page') return [];
  if (schema.type === 'integer') return [schema.minimum ?? 1];
  return valuesByName(pool).find(([pattern]) => pattern.test(name))[1];
}

/** Each value of each field, together with the first two values of the others. */
export function combinations(fields) {
  const all = fields.reduce(
    (partial, [, values]) => partial.flatMap((indexes) => values.map((_, index) => [...indexes, index])),
    [[]],
  );
  return all
    .filter((indexes) => indexes.filter((index) => index > 1).length <= 1)
    .map((indexes) => Object.fromEntries(fields.map(([key, values], at) => [key, values[indexes[at]]])));
}

/** More than any review queue of the scene has. */
const LATER_PAGES = Array.from({ length: 17 }, (_, index) => index + 2);

const isSize = (key) => /^(page_)?size$/.test(key);

/**
 * The requests for one call: one for each choice of its required fields, and as its `variants`, the same with each
 * value of each optional field. Lists are asked for at their longest.
 */
function requestsOf(pool, name, { properties = {}, required = [] } = {}, call = name) {
  const fields = Object.entries(properties).map(([key, schema]) => [
    key,
    isSize(key) ? [schema.maximum] : valuesFor(pool, key, schema),
  ]);
  const isAlwaysSent = ([key]) => required.includes(key) || isSize(key);
  const request = (input) => ({ name, input, path: requestOf(call, input).path });
  // The review queues take no size, and have one item a page.
  const pages = properties.page && !fields.some(([key]) => isSize(key)) ? [['page', LATER_PAGES]] : [];
  const optional = [...fields.filter((field) => !isAlwaysSent(field)), ...pages];
  return combinations(fields.filter(isAlwaysSent)).map((input) => ({
    ...request(input),
    variants: optional.flatMap(([key, values]) => values.map((value) => request({ ...input, [key]: value }))),
  }));
}

export const GET_CALLS = Object.keys(CALLS).filter((name) => name.startsWith('GET '));

export const callRequests = (pool) => GET_CALLS.flatMap((name) => requestsOf(pool, name, CALLS[name].input));

const fill = (pattern, params) =>
  pattern.replace(/\/:(\w+)\??/g, (_, key) => (params[key] ? `/${encodeURIComponent(params[key])}` : ''));

const paramsOf = (pattern) => Array.from(pattern.matchAll(/:(\w+)/g), ([, key]) => key);

/** The bundled plugins' routes that others than admins may read, as `[slug, route, declaration]`. */
export const PLUGIN_ROUTES = readdirSync(path.join(ROOT, 'plugins')).flatMap((slug) =>
  Object.entries(JSON.parse(readFileSync(path.join(ROOT, 'plugins', slug, 'plugin.json'), 'utf8')).routes ?? {})
    .filter(([route, { access }]) => route.startsWith('GET ') && access !== 'admin')
    .map(([route, declaration]) => [slug, route, declaration]),
);

export const pluginRequests = (pool) =>
  PLUGIN_ROUTES.flatMap(([slug, route, { input: schema }]) => {
    const name = route.replace(' ', ` plugins/${slug}/`);
    return combinations(paramsOf(route).map((key) => [key, valuesFor(pool, key)])).flatMap((params) =>
      requestsOf(pool, name, schema, fill(name, params)).map((one) => ({ ...one, input: { ...one.input, ...params } })),
    );
  });

const patternsOf = (routes, parent = '') =>
  routes.flatMap(({ path: own, children = [] }) => {
    const pattern = own === undefined ? parent : path.posix.resolve('/', parent, own);
    return [...(own === undefined ? [] : [pattern]), ...patternsOf(children, pattern)];
  });

const ADMIN_PATTERNS = [...ADMIN_PAGES.keys(), ':slug'].map((name) => `/admin/${name}`);

export const PAGES = patternsOf(createRoutes()).flatMap((name) => (name.startsWith('/admin/') ? ADMIN_PATTERNS : name));

/** A page takes long to render, so one about an answer or a comment is only asked for under its own question. */
function pageInputs(pool, pattern, questionOf) {
  const keys = paramsOf(pattern);
  const underQuestion = (ids, inputOf) => ids.map((id) => ({ questionId: questionOf.get(id), ...inputOf(id) }));
  const questions = (key) => pool.questions.map((id) => ({ [key]: id }));

  if (keys.join() === 'questionId,second,third')
    return [
      ...questions('questionId'),
      ...underQuestion(pool.answers, (id) => ({ second: id })),
      ...underQuestion(pool.answers, (id) => ({ second: 'topic', third: id })),
      ...underQuestion(pool.comments, (id) => ({ commentId: id })),
    ];
  if (keys.join() === 'questionId,id')
    return [...(pattern.includes('?') ? questions('id') : []), ...underQuestion(pool.answers, (id) => ({ id }))];
  if (pattern === '/search') return valuesFor(pool, 'q').map((q) => ({ q }));

  const ids = { tags: pool.tags, badges: pool.badges, admin: pool.userIds }[pattern.split('/')[1]];
  const valuesOf = (key) => (key === 'id' ? (ids ?? [...pool.questions, ...pool.answers]) : valuesFor(pool, key));
  return keys.reduce(
    (inputs, key) => inputs.flatMap((input) => valuesOf(key).map((value) => ({ ...input, [key]: value }))),
    [{}],
  );
}

export const pageRequests = (pool, questionOf) =>
  PAGES.flatMap((name) =>
    pageInputs(pool, name, questionOf).map((input) => {
      const query = new URLSearchParams(Object.entries(input).filter(([key]) => !paramsOf(name).includes(key)));
      return { name, input, path: fill(name, input) + (query.size > 0 ? `?${query}` : '') };
    }),
  );

/** The paths that the core gives to Express's `get`, as they are written: in quotes, or as a regular expression. */
const EXPRESS_ROUTES = readdirSync(path.join(ROOT, 'core/src'), { recursive: true })
  .filter((file) => /(?<!\.test)\.ts$/.test(file))
  .flatMap((file) => [
    ...readFileSync(path.join(ROOT, 'core/src', file), 'utf8').matchAll(/\.get\(\s*(?:'(\/[^']*)'|\/(\^.*?)\/,)/g),
  ]);

export const FILE_PATTERNS = EXPRESS_ROUTES.flatMap(([, , source]) => (source ? new RegExp(source) : []));

/** An address for each of `FILE_PATTERNS` that no page fits. */
const FILE_EXAMPLES = ['/sitemap/question-1.xml', '/uploads/post/'];

export const fileRequests = () =>
  [...new Set(EXPRESS_ROUTES.flatMap(([, literal]) => literal ?? [])), ...FILE_EXAMPLES].map((name) => ({
    name,
    input: {},
    path: name.replace(':language', 'de_DE'),
  }));
