// `name:value`, as a filter of a list and as a search operator.
import type { FieldOwner, FieldType } from '@askloom/sdk/contract';
import type { Field } from '../../../host';
import { allOf, isIn, join, raw, sql, type Sql, startsWith } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';
import { isStaff } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../access';
import { isOnPosts, mayKnowOf } from './rules';
import { textKeyOf } from './store';
import { fits, valueOf } from './values';

const TABLES: Record<FieldOwner, string> = { question: 'questions', answer: 'answers', member: 'users', tag: 'tags' };

/** As `fits`: a value from before its field's type was changed is not shown, so it must not match either. */
const OF_TYPE: Record<FieldType, Sql> = {
  text: sql`json LIKE '"%'`,
  choice: sql`json LIKE '"%'`,
  date: sql`json LIKE '"____-__-__"'`,
  number: sql`number IS NOT NULL`,
  boolean: sql`json IN ('true', 'false')`,
};

/** For each type that the field is on, a condition on a row of its table. An answer's needs its question's row too. */
export type FieldFilter = Partial<Record<FieldOwner, Sql>>;

function comparison(field: Field, operator: string, typed: string): Sql | undefined {
  const value = valueOf(field, typed);
  if (!fits(field, value)) return undefined;
  if (typeof value === 'number') return sql`number ${raw(operator)} CAST(${value} AS DOUBLE PRECISION)`;
  const key = textKeyOf(value);
  // Two choices may differ by an accent alone.
  const alike = field.choices?.filter((choice) => textKeyOf(choice) === key) ?? [];
  const isOneOfSeveral = alike.length > 1 && alike.includes(String(value));
  return allOf(sql`text_key ${raw(operator)} ${key}`, isOneOfSeveral && sql`json = ${JSON.stringify(value)}`);
}

function testOf(field: Field, typed: string): Sql | undefined {
  if (typed === '*') return sql`true`;
  if (field.type !== 'number' && field.type !== 'date') {
    const isPrefix = field.type === 'text' && typed.endsWith('*');
    return isPrefix ? sql`text_key ${startsWith(textKeyOf(typed.slice(0, -1)))}` : comparison(field, '=', typed);
  }
  const [, from, to] = /^(.+?)\.\.(.+)$/.exec(typed) ?? [];
  if (from && to) {
    const bounds = [comparison(field, '>=', from), comparison(field, '<=', to)];
    return bounds.every(Boolean) ? allOf(...bounds) : undefined;
  }
  const [operator = ''] = /^[<>]=?/.exec(typed) ?? [];
  return comparison(field, operator || '=', typed.slice(operator.length));
}

/** As `mayReadField`, or being in a list would give a value away. */
function readableWhere({ viewer, spaces }: Access, field: Field): Sql | undefined {
  if (field.read !== 'author' && field.read !== 'staff') return undefined;
  const asStaff = isOnPosts(field)
    ? sql`questions.space_id ${isIn(spaces.idsAt.moderate)}`
    : raw(String(isStaff(viewer)));
  if (field.read === 'staff' || field.on === 'tag') return asStaff;
  const authorId = raw(field.on === 'member' ? 'users.id' : `${TABLES[field.on]}.author_id`);
  return sql`${asStaff} OR ${authorId} = ${viewer?.id ?? 0}`;
}

/** Undefined unless it names a field on one of these types, with something that the field can be compared to. */
export function parseFilter(site: Site, access: Access, types: FieldOwner[], text: string): FieldFilter | undefined {
  const [, name = '', quoted, typed = quoted ?? ''] = /^(\w+):\s*(?:["“”](.+)["“”]|(.+))$/.exec(text.trim()) ?? [];
  const filter: FieldFilter = {};
  for (const field of types.flatMap((type) => site.plugins.fields.find(type, name.toLowerCase()) ?? [])) {
    const test = mayKnowOf(access, field) && testOf(field, typed);
    if (!test) return undefined;
    const matching = sql`${raw(TABLES[field.on])}.id IN (SELECT subject_id FROM field_values
      WHERE plugin = ${field.plugin.slug} AND name = ${field.name} AND subject_type = ${field.on}
        AND ${OF_TYPE[field.type]} AND ${test})`;
    filter[field.on] = allOf(matching, readableWhere(access, field));
  }
  return Object.keys(filter).length > 0 ? filter : undefined;
}

/** A condition as in a `FieldFilter`: the viewer is shown a warning on the post. */
export function hasWarning(site: Site, access: Access, type: 'question' | 'answer'): Sql {
  const conditions = site.plugins.fields.all
    .filter((field) => field.on === type && field.display === 'warning' && mayKnowOf(access, field))
    .map((field) =>
      allOf(
        sql`EXISTS (SELECT 1 FROM field_values WHERE subject_type = ${type} AND subject_id = ${raw(TABLES[type])}.id
          AND plugin = ${field.plugin.slug} AND name = ${field.name} AND ${OF_TYPE[field.type]} AND json <> 'false')`,
        readableWhere(access, field),
      ),
    );
  return conditions.length > 0 ? sql`(${join(conditions, ' OR ')})` : sql`false`;
}

/** For a list's `field` parameter. */
export function requireFilters(site: Site, access: Access, type: FieldOwner, given: string[] = []): Sql | undefined {
  const conditions = given.map((filter) => {
    const parsed = parseFilter(site, access, [type], filter);
    if (!parsed) throw invalid('field', 'field.bad_filter', { filter });
    return parsed[type];
  });
  return conditions.length > 0 ? allOf(...conditions) : undefined;
}
