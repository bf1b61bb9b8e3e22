// What points at posts, tags and spaces, and so comes after them: follows and old addresses.
import { isIn, sql } from '../../../kernel/database';
import { oldSites } from '../../../modules/7-web/old-addresses';
import { recount } from '../../check';
import { type ImportBatch, slugFrom } from '../batch';
import { type Context, loadSurroundings } from './surroundings';
import type { Staged } from './tables';

/** Gives a tag's key by its name in the archive, and a synonym's main tag's. */
async function loadTagKeys(
  { site }: Context,
  records: { tag?: string }[],
): Promise<(name?: string) => number | undefined> {
  const slugs = records.flatMap(({ tag }) => (tag ? slugFrom(tag) : []));
  const rows = await site.db.query<{ slug: string; id: number }>(
    sql`SELECT slug, coalesce(main_tag_id, id) AS id FROM tags WHERE slug ${isIn(slugs)}`,
  );
  const keys = new Map(rows.map(({ slug, id }) => [slug, id]));
  return (name) => (name ? keys.get(slugFrom(name)) : undefined);
}

/** Of tags and spaces. Those of a thread come with it. */
export async function packFollows(context: Context, given: Staged<'follow'>[], batch: ImportBatch): Promise<void> {
  const [around, tagOf] = await Promise.all([loadSurroundings(context, given), loadTagKeys(context, given)]);
  for (const { member, tag, space, entry } of given) {
    const [userId = 0, objectId, spaceId] = [around.member(member), tagOf(tag), around.space(space)];
    if (objectId)
      batch.add('follows', { userId, objectType: 'tag', objectId, createdAt: entry.createdAt || context.site.clock() });
    if (spaceId) batch.add('spaceChoices', { userId, spaceId, choice: 'follow' });
    batch.report.count('follows');
  }
  batch.after.push((tx) => recount(tx, { tags: given.flatMap(({ tag }) => tagOf(tag) ?? []) }, ['follow_count']));
}

export async function packAddresses(
  context: Context,
  source: string,
  given: Staged<'address'>[],
  batch: ImportBatch,
): Promise<void> {
  const [around, tagOf] = await Promise.all([loadSurroundings(context, given), loadTagKeys(context, given)]);
  const siteId = (await context.site.db.find(oldSites, { source }))?.id ?? 0;
  for (const { entry, post, member, space, tag, file } of given) {
    const target = {
      postId: around.post(post)?.id,
      userId: around.member(member),
      spaceId: around.space(space),
      tagId: tagOf(tag),
      upload: around.file(file),
    };
    if (Object.values(target).some(Boolean)) batch.add('oldAddresses', { path: entry.name, siteId, ...target });
    batch.report.count('old addresses');
  }
}
