// The record of a release's calls, which README.md describes: how it is written, and what counts as breaking it.
const { parse } = require('yaml');

const LINE_LENGTH = 100;
const OR = '$or';
const ANY_KEY = '$key';

const isObject = (shape) => typeof shape === 'object' && !Array.isArray(shape);
const kindOf = (shape) => (Array.isArray(shape) ? 'array' : isObject(shape) ? 'object' : shape);

/** The alternatives of a shape. */
const variantsOf = (shape) => (typeof shape === 'string' ? shape.split('|') : (shape[OR] ?? [shape]));

function unionOf(shapes) {
  const variants = [...new Set(shapes.flatMap(variantsOf))];
  return variants.every((variant) => typeof variant === 'string') ? variants.join('|') : { [OR]: variants };
}

/** Of a JSON Schema, only the keys and types. An input keeps its allowed values too, since a caller sends them. */
function shapeOf(schema, keepsValues) {
  const inner = (part) => shapeOf(part, keepsValues);
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  const unknown = ['allOf', 'oneOf', '$ref'].find((keyword) => keyword in schema);
  if (unknown) throw new Error(`The record has no form for ${unknown}`);
  if (schema.anyOf) return unionOf(schema.anyOf.map(inner));
  if (values && keepsValues) return values.map((value) => (typeof value === 'string' ? `=${value}` : value)).join('|');
  if (schema.type === 'array') return [inner(schema.items)];
  if (schema.type !== 'object') return schema.type ?? 'any';

  const { properties = {}, patternProperties = {}, required = [] } = schema;
  return Object.fromEntries([
    ...Object.entries(properties).map(([key, part]) => [required.includes(key) ? key : `${key}?`, inner(part)]),
    ...Object.values(patternProperties).map((part) => [`${ANY_KEY}?`, inner(part)]),
  ]);
}

/** Takes the exports of `@askloom/sdk/contract`. Gives each call's shapes, by its method and its whole path. */
function callsOf({ CALLS, LOGIN_REDIRECTS, routeOf }) {
  const redirects = Object.keys(LOGIN_REDIRECTS).map((name) => [name, {}]);
  const calls = [...Object.entries(CALLS), ...redirects].map(([name, { input, upload, reply }]) => {
    const { method, path } = routeOf(name);
    const shapes = {
      ...(input && { input: { ...shapeOf(input, true), ...(upload && { 'file?': 'file' }) } }),
      ...(reply && { reply: shapeOf(reply, false) }),
    };
    return [`${method} ${path}`, shapes];
  });
  return Object.fromEntries(calls);
}

function fillLines(entries) {
  const lines = [];
  for (const entry of entries)
    lines.push(lines.at(-1)?.length + entry.length < LINE_LENGTH ? `${lines.pop()}, ${entry}` : entry);
  return lines;
}

/** As YAML. A large object that comes again is written once, and named after the place where it first stands. */
function writeRecord(calls) {
  const names = new Map();
  const repeated = new Set();

  const write = (shape, place, indent) => {
    if (typeof shape === 'string') return shape;
    if (Array.isArray(shape)) return `[${shape.map((item) => write(item, place, indent)).join(', ')}]`;

    const text = JSON.stringify(shape);
    if (names.has(text)) {
      repeated.add(names.get(text));
      return `*${names.get(text)}`;
    }
    let name = place;
    while ([...names.values()].includes(name)) name += '_';
    if (text.length > LINE_LENGTH) names.set(text, name);

    const isPlain = ([, part]) => [part].flat().every((item) => typeof item === 'string');
    const entryOf = ([key, part]) =>
      `${key}: ${write(part, key === OR ? place : `${place}.${key.replace('?', '')}`, `${indent}  `)}`;
    const entries = Object.entries(shape);
    const lines = [
      ...fillLines(entries.filter(isPlain).map(entryOf)),
      ...entries.filter((entry) => !isPlain(entry)).map(entryOf),
    ];
    const anchor = names.has(text) ? `&${name} ` : '';
    return lines.length > 0 ? `${anchor}{ ${lines.join(`,\n${indent}`)} }` : '{}';
  };

  const blocks = Object.entries(calls).map(([call, shapes]) => {
    const place = call.replace(/^.*(api\/v1\/|api\/| \/)/, '');
    const sides = Object.entries(shapes).map(([side, shape]) => `\n  ${side}: ${write(shape, place, '    ')}`);
    return `${call}:${sides.join('') || ' {}'}\n`;
  });
  return blocks.join('').replace(/&(\S+) /g, (anchor, name) => (repeated.has(name) ? anchor : ''));
}

/** The failsafe schema reads every word as text, even `null`. */
const readRecord = (text) => parse(text, { schema: 'failsafe', maxAliasCount: -1 });

/** Whether every value of the scalar `narrow` is one of `wide`. */
function includes(wide, narrow) {
  if (wide === narrow || wide === 'any') return true;
  if (wide === 'string') return narrow.startsWith('=');
  if (wide === 'boolean') return ['true', 'false'].includes(narrow);
  return /^-?\d+$/.test(narrow) ? ['integer', 'number'].includes(wide) : wide === 'number' && narrow === 'integer';
}

const keysOf = (object) =>
  new Map(
    Object.entries(object).map(([key, shape]) => [key.replace(/\?$/, ''), { shape, optional: key.endsWith('?') }]),
  );

function* keyBreaks(side, where, released, present) {
  const [before, now] = [keysOf(released), keysOf(present)];
  for (const [key, { shape, optional }] of before) {
    const kept = now.get(key);
    if (!kept) yield `${where}.${key} is gone`;
    else yield* shapeBreaks(side, `${where}.${key}`, shape, kept.shape);
    if (side === 'reply' && !optional && kept?.optional) yield `${where}.${key} may now be absent`;
  }
  for (const [key, { optional }] of side === 'input' ? now : [])
    if (!optional && (before.get(key)?.optional ?? true)) yield `${where}.${key} is now required`;
}

/** An input must take all that it took. A reply must give nothing of a type that it did not give. */
function* shapeBreaks(side, where, released, present) {
  const [sent, understood] = (side === 'input' ? [released, present] : [present, released]).map(variantsOf);
  const breaksOf = (value, other) => {
    const [before, now] = side === 'input' ? [value, other] : [other, value];
    if (Array.isArray(value)) return [...shapeBreaks(side, `${where}[]`, before[0], now[0])];
    return isObject(value) ? [...keyBreaks(side, where, before, now)] : [];
  };
  const describe = (shape) => variantsOf(shape).map(kindOf).join('|');

  if (understood.includes('any')) return;
  const problems = sent.flatMap((value) => {
    const alike = understood.filter((other) => includes(kindOf(other), kindOf(value)));
    const [fewest] = alike.map((other) => breaksOf(value, other)).sort((a, b) => a.length - b.length);
    return fewest ?? `${where} was ${describe(released)}, and is now ${describe(present)}`;
  });
  yield* new Set(problems);

  // Otherwise a reply that has become always null would pass, though all of its keys are gone.
  const isLost = (variant) => typeof variant !== 'string' && !sent.some((value) => kindOf(value) === kindOf(variant));
  if (side === 'reply' && problems.length === 0 && understood.some(isLost))
    yield `${where} was ${describe(released)}, and is now ${describe(present)}`;
}

/** One sentence for each way in which a program that was written for the released calls could fail. */
function breaksBetween(released, present) {
  return Object.entries(released).flatMap(([call, { input = {}, reply }]) => {
    const now = present[call];
    if (!now) return `${call} is gone`;
    return [
      ...shapeBreaks('input', `${call}: input`, input, now.input ?? {}),
      ...(reply ? shapeBreaks('reply', `${call}: reply`, reply, now.reply ?? 'null') : []),
    ];
  });
}

module.exports = { breaksBetween, callsOf, readRecord, writeRecord };
