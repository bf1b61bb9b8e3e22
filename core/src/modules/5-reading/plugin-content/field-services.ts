import type { FieldOwner, FieldValues } from '@askloom/sdk/contract';
import { fieldValues, readsRestricted } from '../../../host';
import { isIn, type Reader, sql, type Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { users } from '../../2-members/accounts';
import { type Access, isInReadableSpace, pluginAccess } from '../../3-content/access';
import { asChanges, defectOfValues, loadValues, storeValues } from '../../3-content/fields';
import { loadPosts, lockAnyPost } from '../../3-content/posts';
import { loadKnownTags, lockTags } from '../../3-content/tags';

/** Deleted and held posts are among them, so that a plugin can tidy up after one. */
async function knownAmong(db: Reader, access: Access, type: FieldOwner, ids: number[]): Promise<number[]> {
  if (type === 'member') return db.values(sql`SELECT id FROM users WHERE id ${isIn(ids)} AND status <> 'deleted'`);
  if (type === 'tag') return (await loadKnownTags(db, access, ids)).map(({ id }) => id);
  const posts = [...(await loadPosts(db, ids, type)).values()];
  return posts.filter((post) => post.type === type && isInReadableSpace(access, post)).map(({ id }) => id);
}

function lockOwner(tx: Tx, type: FieldOwner, id: number): Promise<unknown> {
  if (type === 'member') return tx.lock(users, { id });
  return type === 'tag' ? lockTags(tx, 'alone') : lockAnyPost(tx, { type, id });
}

export function provideFields(site: Site): void {
  const { db, plugins, outbox } = site;

  plugins.services.provide('fields.owners', () =>
    Promise.resolve(Object.fromEntries(plugins.fields.all.map(({ name, plugin }) => [name, plugin.slug]))),
  );

  plugins.services.provide('fields.get', async ({ type, ids }, { plugin }) => {
    const known = await knownAmong(db.backgroundReader, await pluginAccess(site, readsRestricted(plugin)), type, ids);
    const owners = known.map((id) => ({ type, id }));
    const valuesOf = await loadValues(site, db.backgroundReader, owners);
    const found: Record<number, FieldValues> = {};
    for (const owner of owners) {
      const own = [...valuesOf(owner)].filter(([field]) => field.plugin.slug === plugin.slug);
      if (own.length > 0) found[owner.id] = Object.fromEntries(own.map(([{ name }, value]) => [name, value]));
    }
    return found;
  });

  plugins.services.provideWrite('fields.set', async ({ type, id, values }, { plugin, onTrial }) => {
    // A trial must leave the site as it is, and the new version's fields are not in use yet.
    if (onTrial) return () => Promise.resolve(true);
    const defect = defectOfValues(site, plugin, type, values);
    if (defect) throw new Error(defect);
    const access = await pluginAccess(site, readsRestricted(plugin));
    return async (tx) => {
      await lockOwner(tx, type, id);
      if ((await knownAmong(tx, access, type, [id])).length === 0) return false;
      await storeValues(site, tx, { type, id }, asChanges(site, type, values));
      return true;
    };
  });

  outbox.subscribe('member-fields', ['member.deleted'], (events) =>
    db.write(async (tx) => {
      for (const event of events)
        if ('userId' in event) await tx.delete(fieldValues, { subjectType: 'member', subjectId: event.userId });
    }),
  );
}
