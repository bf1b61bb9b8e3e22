import { type FieldOwner, type FieldValue, foldText } from '@askloom/sdk/contract';
import { type Field, fieldValues } from '../../../host';
import { isIn, keyed, type Reader, sql, type Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import type { Owner } from './owner';
import { fits } from './values';

type Ref = Pick<Owner, 'type' | 'id'>;

/** In the order in which the fields are shown. */
export type Values = ReadonlyMap<Field, FieldValue>;

/** Null clears a field. */
export type FieldChanges = ReadonlyMap<Field, FieldValue | null>;

/** What names a field's rows. */
export interface StoredField {
  name: string;
  plugin: { slug: string };
}

const NONE: Values = new Map();

/** One query for any number of owners, and none unless an enabled plugin has a field on their types. */
export async function loadValues({ plugins }: Site, db: Reader, owners: Ref[]): Promise<(owner: Ref) => Values> {
  const fields = plugins.fields.all.filter(({ on }) => owners.some(({ type }) => type === on));
  if (fields.length === 0) return () => NONE;
  const ids = [...new Set(owners.map(({ id }) => id))];
  const types = [...new Set(fields.map(({ on }) => on))];
  const rows = await db.select(
    fieldValues,
    sql`WHERE ${keyed(fieldValues, 'subjectId', ids)} AND subject_type ${isIn(types)}`,
  );
  const stored = new Map(
    rows.map((row) => [`${row.subjectType} ${row.subjectId} ${row.plugin} ${row.name}`, row.json]),
  );

  return ({ type, id }) => {
    const values = new Map<Field, FieldValue>();
    for (const field of fields) {
      const json = field.on === type && stored.get(`${type} ${id} ${field.plugin.slug} ${field.name}`);
      const value: unknown = json && JSON.parse(json);
      if (json && fits(field, value)) values.set(field, value);
    }
    return values;
  };
}

export async function valuesOf(site: Site, db: Reader, owner: Ref): Promise<Values> {
  return owner.id === 0 ? NONE : (await loadValues(site, db, [owner]))(owner);
}

export const textKeyOf = (value: FieldValue): string => foldText(String(value));

/** The owner must be locked, or new. */
export async function storeValues(
  site: Site,
  tx: Tx,
  { type, id }: Ref,
  changes: Iterable<readonly [StoredField, FieldValue | null]> = NONE,
): Promise<void> {
  const names: string[] = [];
  for (const [{ name, plugin }, value] of changes) {
    const key = { subjectType: type as FieldOwner, subjectId: id, plugin: plugin.slug, name };
    const json = JSON.stringify(value);
    if (json === ((await tx.find(fieldValues, key))?.json ?? 'null')) continue;
    names.push(name);
    await tx.delete(fieldValues, key);
    if (value === null) continue;
    await tx.insert(fieldValues, {
      ...key,
      json,
      ...(typeof value === 'number' ? { number: value } : { textKey: textKeyOf(value) }),
    });
  }
  if (names.length === 0) return;
  const about = type === 'member' ? { userId: id } : type === 'tag' ? { tagId: id } : { postId: id };
  site.outbox.emit(tx, 'fields.changed', { ...about, names });
}
