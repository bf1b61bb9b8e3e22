// From what a request or a plugin says about fields, to the changes that may be stored.
import type { FieldOwner, FieldValue, FieldValues } from '@askloom/sdk/contract';
import { type Field, type PluginFolder, saidBy } from '../../../host';
import { type FieldProblem, type Message, Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import type { Access } from '../access';
import type { Owner } from './owner';
import { appliesTo, mayKnowOf, mayReadField, mayWriteField, type TagTest } from './rules';
import { type FieldChanges, valuesOf } from './store';
import { problemWith, valueOf } from './values';

/**
 * A required field is refused only if it is named and empty. Forms name every field that they show, and a client that
 * was written before the field goes on working. A value that stays as it is passes, even if it could not be given today.
 */
export async function checkFields(
  site: Site,
  access: Access,
  owner: Owner,
  typed: FieldValues = {},
  { isUnder, wireName = 'fields' }: { isUnder?: TagTest; wireName?: string } = {},
): Promise<FieldChanges> {
  const changes = new Map<Field, FieldValue | null>();
  if (Object.keys(typed).length === 0) return changes;
  const stored = new Map([...(await valuesOf(site, site.db, owner))].map(([{ name }, value]) => [name, value]));

  const problemOf = async (field: Field, value: FieldValue | null): Promise<Message | undefined> => {
    const earlier = stored.get(field.name);
    const label = saidBy(field.plugin, field.label);
    const isUnchanged = mayReadField(access, field, owner) && value === (earlier ?? null);
    const mayWrite = mayWriteField(access, field, owner);
    const applies = await appliesTo(access, field, owner, isUnder);
    if (value === null && field.required && mayWrite && applies) return { key: 'validation.required' };
    if (isUnchanged) return undefined;
    if (!mayWrite) return { key: 'field.not_yours', values: { label } };
    if (!applies && earlier === undefined) return { key: 'field.not_here', values: { label } };
    changes.set(field, value);
    return value === null ? undefined : problemWith(field, value);
  };

  const problems: FieldProblem[] = [];
  for (const [name, given] of Object.entries(typed)) {
    const field = site.plugins.fields.find(owner.type as FieldOwner, name);
    // No form has a place for this message but its top.
    if (!field || !mayKnowOf(access, field))
      throw new Refusal('base.request_format_error', { message: { key: 'field.unknown', values: { name } } });
    const problem = await problemOf(field, valueOf(field, given));
    if (problem) problems.push({ field: `${wireName}.${name}`, ...problem });
  }
  if (problems.length > 0) throw new Refusal('base.request_format_error', { problems });
  return changes;
}

/** The form in which guards see changes, and make their own. */
export function asTyped(changes: FieldChanges = new Map()): FieldValues {
  return Object.fromEntries([...changes].map(([{ name }, value]) => [name, value ?? '']));
}

/** The reverse, for values that have been checked. */
export function asChanges({ plugins }: Site, type: string, values: Record<string, FieldValue | null>): FieldChanges {
  const named = plugins.fields.on(type).filter(({ name }) => Object.hasOwn(values, name));
  return new Map(named.map((field) => [field, valueOf(field, values[field.name] ?? null)]));
}

/** Says, for a plugin's author, why it cannot set these. It may set its own fields, and any that are `alsoAllowed`. */
export function defectOfValues(
  site: Site,
  plugin: PluginFolder,
  type: string,
  values: Record<string, FieldValue | null> = {},
  alsoAllowed: FieldValues = {},
): string | undefined {
  for (const [name, given] of Object.entries(values)) {
    const field = site.plugins.fields.find(type as FieldOwner, name);
    if (!field || (field.plugin.slug !== plugin.slug && !Object.hasOwn(alsoAllowed, name)))
      return `The plugin has no field "${name}" on the type ${type}`;
    const value = valueOf(field, given);
    const problem = value !== null && given !== alsoAllowed[name] && problemWith(field, value);
    if (problem)
      return `The field "${name}" cannot have that value. ${site.languages.translator('')(problem.key, problem.values)}`;
  }
  return undefined;
}
