import {
  BUILT_IN_GROUPS,
  DEFAULT_SPACE_ID,
  lengthOf,
  LIMITS,
  MAX_KEY,
  SPACE_LEVELS,
  type SpaceLevel,
  tagSlugOf,
} from '@askloom/sdk/contract';
import { insertAll, type RowOf, sql, type Tx } from '../../../kernel/database';
import { invalid, Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { oneLine } from '../../../kernel/text';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { groups } from '../../2-members/groups';
import { questions, totals } from '../questions';
import { lockSpace } from '../spaces';
import { spaceGrants, spaces } from '../spaces/model';
import { tagSpaces } from '../tags';
import { announceSpace } from './announce-space';

interface Grant {
  groupId: number;
  level: SpaceLevel;
}

/** What is left out stays as it is. */
export interface SpaceDetails {
  slug?: string;
  name?: string;
  description?: string;
  icon?: string;
  grants?: Grant[];
}

type SpaceRow = RowOf<typeof spaces>;

const SLUG = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u;
const DELETED_SLUG = /^deleted-\d+$/;
const FORMER_SLUGS_KEPT = 20;

/** The default space is what a site was before it had spaces, and what a client that knows of none asks in. */
const ALWAYS_IN_DEFAULT: Grant[] = [
  { groupId: BUILT_IN_GROUPS.everyone, level: 'ask' },
  { groupId: BUILT_IN_GROUPS.staff, level: 'moderate' },
];

function checkedIcon(typed: string): string {
  const icon = typed.trim();
  if ([...new Intl.Segmenter().segment(icon)].length > 1) throw invalid('icon', 'error.space.invalid_icon');
  return icon;
}

async function checkedSlug(tx: Tx, typed: string, id = 0): Promise<string> {
  const slug = tagSlugOf(typed);
  if (!SLUG.test(slug) || lengthOf(slug) > LIMITS.spaceSlug.max) throw invalid('slug', 'error.space.invalid_slug');
  if (DELETED_SLUG.test(slug)) throw invalid('slug', 'error.space.slug_taken', { slug });
  await tx.lockName('space slugs');
  if (await tx.count(spaces, sql`slug = ${slug} AND id <> ${id}`))
    throw invalid('slug', 'error.space.slug_taken', { slug });
  // Or whoever cannot read this space would be led to the one that had the slug before.
  for (const other of await tx.select(spaces, sql`WHERE former_slugs <> ''`)) {
    const formerSlugs = other.formerSlugs
      .split(' ')
      .filter((former) => former !== slug)
      .join(' ');
    if (formerSlugs !== other.formerSlugs) await tx.update(spaces, { id: other.id }, { formerSlugs });
  }
  return slug;
}

/** For the audit log. */
async function describeGrants(tx: Tx, spaceId: number): Promise<string> {
  const lines = await tx.values<string>(
    sql`SELECT name || ': ' || level FROM space_grants JOIN user_groups ON user_groups.id = group_id
      WHERE space_id = ${spaceId} ORDER BY group_id`,
  );
  return lines.join('\n');
}

/** A group that is named twice gets the better level. */
async function storeGrants(tx: Tx, spaceId: number, given: Grant[]): Promise<void> {
  const all = spaceId === DEFAULT_SPACE_ID ? [...given, ...ALWAYS_IN_DEFAULT] : given;
  const ascending = all.toSorted((a, b) => SPACE_LEVELS.indexOf(a.level) - SPACE_LEVELS.indexOf(b.level));
  const levels = new Map(ascending.map(({ groupId, level }) => [Math.min(groupId, MAX_KEY), level]));
  if (levels.get(BUILT_IN_GROUPS.everyone) === 'moderate') throw invalid('grants', 'error.space.everyone_moderates');

  for (const id of [...levels.keys()].sort((a, b) => a - b))
    if (!(await tx.lock(groups, { id }))) throw new Refusal('error.group.not_found', { field: 'grants' });
  await tx.delete(spaceGrants, { spaceId });
  await insertAll(
    tx,
    spaceGrants,
    Array.from(levels, ([groupId, level]) => ({ spaceId, groupId, level })),
  );
}

async function isOpen(tx: Tx, spaceId: number): Promise<boolean> {
  return (await tx.find(spaceGrants, { spaceId, groupId: BUILT_IN_GROUPS.everyone })) !== undefined;
}

/** Whatever keeps a copy of open posts has to hear when a space's stop or start being so. */
async function replaceGrants(site: Site, tx: Tx, spaceId: number, grants: Grant[]): Promise<void> {
  const wasOpen = await isOpen(tx, spaceId);
  await storeGrants(tx, spaceId, grants);
  if (wasOpen !== (await isOpen(tx, spaceId))) await announceSpace(site, tx, spaceId, wasOpen);
}

export async function createSpace(
  site: Site,
  tx: Tx,
  actorId: number | null,
  details: SpaceDetails & { slug: string; name: string },
): Promise<number> {
  const slug = await checkedSlug(tx, details.slug);
  const { max } = LIMITS.spaces;
  if ((await tx.count(spaces, sql`true`)) >= max) throw invalid('slug', 'error.space.too_many', { max });
  const { id, name } = await tx.insert(spaces, {
    slug,
    formerSlugs: '',
    name: oneLine(details.name),
    description: details.description?.trim() ?? '',
    icon: checkedIcon(details.icon ?? ''),
    createdAt: site.clock(),
  });
  await tx.insert(totals, { id });
  await storeGrants(tx, id, details.grants ?? []);
  await audit(site, tx, actorId, 'spaces.created', { label: name, detail: await describeGrants(tx, id) });
  if (actorId) site.outbox.emit(tx, 'space.created', { spaceId: id, actorId });
  return id;
}

async function lockedSpace(tx: Tx, id: number): Promise<SpaceRow> {
  await lockSpace(tx, id, 'alone');
  const space = await tx.find(spaces, { id: Math.min(id, MAX_KEY) });
  if (!space) throw new Refusal('error.space.not_found');
  return space;
}

async function slugChange(tx: Tx, space: SpaceRow, typed?: string): Promise<Partial<SpaceRow>> {
  if (!space.deleted && (typed === undefined || tagSlugOf(typed) === space.slug)) return {};
  if (typed === undefined) throw invalid('slug', 'error.space.deleted');
  const slug = await checkedSlug(tx, typed, space.id);
  const former = space.deleted
    ? []
    : [space.slug, ...space.formerSlugs.split(' ').filter((one) => one && one !== slug)];
  return { slug, formerSlugs: former.slice(0, FORMER_SLUGS_KEPT).join(' '), deleted: false };
}

export function changeSpace(site: Site, admin: Member, id: number, details: SpaceDetails): Promise<void> {
  return site.db.write(async (tx) => {
    const space = await lockedSpace(tx, id);
    const name = oneLine(details.name ?? space.name);
    await tx.update(
      spaces,
      { id },
      {
        ...(await slugChange(tx, space, details.slug)),
        name,
        description: details.description?.trim() ?? space.description,
        icon: checkedIcon(details.icon ?? space.icon),
      },
    );
    if (details.grants) await replaceGrants(site, tx, id, details.grants);
    const detail = details.grants && (await describeGrants(tx, id));
    await audit(site, tx, admin.id, space.deleted ? 'spaces.restored' : 'spaces.changed', { label: name, detail });
    site.outbox.emit(tx, 'space.edited', { spaceId: id, actorId: admin.id });
  });
}

/** One that holds questions loses its grants and its slug, so that only admins can read them, or move them out. */
export function deleteSpace(site: Site, admin: Member, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    const { name, deleted } = await lockedSpace(tx, id);
    if (id === DEFAULT_SPACE_ID) throw new Refusal('error.space.default');
    const detail = await describeGrants(tx, id);
    if (await tx.find(questions, { spaceId: id })) {
      if (deleted) return;
      await replaceGrants(site, tx, id, []);
      await tx.update(spaces, { id }, { deleted: true, slug: `deleted-${id}`, formerSlugs: '' });
    } else {
      await tx.delete(spaces, { id });
      await tx.delete(totals, { id });
      await tx.delete(tagSpaces, { spaceId: id });
    }
    await audit(site, tx, admin.id, 'spaces.deleted', { label: name, detail });
    site.outbox.emit(tx, 'space.deleted', { spaceId: id, actorId: admin.id });
  });
}
