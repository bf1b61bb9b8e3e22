// Fields in revisions. A snapshot names each field that a form could change then, so one that it lacks is left alone.
import type { FieldValue } from '@askloom/sdk/contract';
import type { Field } from '../../../host';
import type { Site } from '../../1-base/site';
import type { FieldChanges, StoredField, Values } from './store';
import { fits } from './values';

const keyOf = ({ plugin, name }: Field): string => `${plugin.slug}.${name}`;

/** A revision is announced to everyone, so there is none for what not even the author may read. */
const revisedOn = ({ plugins }: Site, type: string): Field[] =>
  plugins.fields.on(type).filter(({ read, write }) => write !== 'plugin' && read !== 'staff');

function written(entries: [string, FieldValue | null][]): string | null {
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)))) : null;
}

/** Of everything, after some changes. */
export function snapshotOfFields(site: Site, type: string, ...layers: (FieldChanges | undefined)[]): string | null {
  const values = new Map(layers.flatMap((layer) => [...(layer ?? [])]).map(([field, value]) => [keyOf(field), value]));
  return written(revisedOn(site, type).map((field) => [keyOf(field), values.get(keyOf(field)) ?? null]));
}

/** Of the changes alone, for a suggested edit, which must not undo what a plugin sets while it waits. */
export function snapshotOfChanges(changes: FieldChanges): string | null {
  return written([...changes].map(([field, value]) => [keyOf(field), value]));
}

/** What a snapshot says about the present fields. */
export function changesIn(site: Site, type: string, snapshot: string | null): FieldChanges {
  const saved = JSON.parse(snapshot ?? '{}') as Record<string, unknown>;
  const changes = new Map<Field, FieldValue | null>();
  for (const field of site.plugins.fields.on(type)) {
    const value = saved[keyOf(field)];
    if (value === null || fits(field, value)) changes.set(field, value);
  }
  return changes;
}

/** All that it says, also about fields that are off, whose values are kept like any other. */
export function everythingIn(snapshot: string | null): [StoredField, FieldValue | null][] {
  return Object.entries(JSON.parse(snapshot ?? '{}') as Record<string, FieldValue | null>).map(([key, value]) => {
    const [slug = '', name = ''] = key.split('.');
    return [{ name, plugin: { slug } }, value];
  });
}

export function valuesIn(site: Site, type: string, ...snapshots: (string | null)[]): Values {
  const latest = new Map(snapshots.flatMap((snapshot) => [...changesIn(site, type, snapshot)]));
  return new Map([...latest].filter((entry): entry is [Field, FieldValue] => entry[1] !== null));
}
