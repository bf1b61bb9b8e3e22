import { LIMITS } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { can, denialOf, type MemberAccess } from '../access';
import { renderToSave } from '../posts';
import { ensureTag, type TagDraft } from './create-tag';
import { guardTag } from './guard-tag';
import { lockTags, type Tag, tags } from './model';
import { findTagBySlug, listMarkedTags, withoutMerged } from './queries';
import { checkSlug } from './revise-tag';
import { introduceTags } from './spaces';

const field = 'tags';

/** A tag as a member typed it. Either name stands in for the other. */
export interface TypedTag {
  slug?: string;
  name?: string;
  markdown?: string;
}

export function slugsOf(typed: TypedTag[]): string[] {
  return typed.map(({ slug, name }) => checkSlug(slug || name || '', field));
}

/** For the slugs that a guard has left, with what was typed about each. */
export function retagged(typed: TypedTag[], slugs: string[]): TypedTag[] {
  const before = slugsOf(typed);
  return slugs.map((slug) => typed[before.indexOf(slug)] ?? { slug });
}

/** Checks and renders what needs no transaction, and asks the guards about each new tag. A tag given twice counts once. */
export async function draftTags(
  site: Site,
  access: MemberAccess,
  typed: TypedTag[],
  { inField = field, isRestricted }: { inField?: string; isRestricted: boolean },
): Promise<TagDraft[]> {
  const drafts = new Map<string, TagDraft>();
  const guarding = {
    wireNames: { slug: inField, name: inField, body: inField },
    isRestricted,
  };
  for (const given of typed) {
    const slug = checkSlug(given.slug || given.name || '', inField);
    if (drafts.has(slug)) continue;
    const text = { slug, title: given.name?.trim() || slug, markdown: given.markdown ?? '' };
    const isAsked = site.plugins.hooks.guards['tag.save'].isUsed() && !(await findTagBySlug(site.db, access, slug));
    const { title: name, markdown } = isAsked ? await guardTag(site, access, null, text, guarding) : text;
    drafts.set(slug, {
      slug,
      name,
      description: markdown.trim() ? await renderToSave(site, access, markdown) : undefined,
    });
  }
  return [...drafts.values()];
}

const isRecommended = (tag: Tag): boolean => (tag.main ?? tag).recommended;

/** A question's earlier tags, with one of its present ones if the site has since come to require that. */
export function withRequiredTag(site: Site, earlier: Tag[], present: Tag[]): Tag[] {
  const required = present.find(isRecommended);
  if (!site.settings.current.write.required_tag || !required || earlier.some(isRecommended)) return earlier;
  const reservedFirst = earlier.toSorted((a, b) => Number((b.main ?? b).reserved) - Number((a.main ?? a).reserved));
  return [required, ...reservedFirst].slice(0, LIMITS.tagsPerQuestion.max);
}

async function ensureRecommended(site: Site, tx: Tx, chosen: Tag[]): Promise<void> {
  if (!site.settings.current.write.required_tag || chosen.some(isRecommended)) return;
  const names = (await listMarkedTags(tx)).filter((tag) => tag.recommended).map(({ slug }) => slug);
  if (names.length > 0)
    throw new Refusal('error.tag.recommend_tag_enter', { field, values: { tags: names.join(', ') } });
}

/** A synonym of a reserved tag would list the question under it all the same. */
function ensureReservedUntouched(before: Tag[], after: Tag[]): void {
  const onlyIn = (these: Tag[], those: Tag[]): Tag | undefined =>
    these.find((tag) => (tag.main ?? tag).reserved && !those.some(({ id }) => id === tag.id));
  const [added, removed] = [onlyIn(after, before), onlyIn(before, after)];
  if (added) throw new Refusal('error.tag.reserved', { field, values: { tag: added.slug } });
  if (removed) {
    const message = { key: 'error.tag.reserved_stays', values: { tag: removed.slug } };
    throw new Refusal('error.tag.reserved', { field, message });
  }
}

/** A tag that only other spaces know is shared with whoever comes upon the same slug, unless it says more than that. */
async function ensureGivesNothingAway(tx: Tx, slug: string): Promise<void> {
  const hidden = await tx.find(tags, { slug });
  const saysMore =
    hidden && (hidden.name.toLowerCase() !== slug || hidden.descriptionId || hidden.mainTagId || hidden.version > 1);
  if (saysMore)
    throw new Refusal('error.tag.already_exist', { field, message: { key: 'error.tag.taken', values: { tag: slug } } });
}

/** The tags for a question in a space that has these so far, under the site's rules for new, reserved and required ones. */
export async function chooseTags(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  spaceId: number,
  drafts: TagDraft[],
  current: Tag[] = [],
): Promise<Tag[]> {
  await lockTags(tx, 'shared');
  const named: Tag[] = [];
  for (const draft of drafts) {
    const tag = await findTagBySlug(tx, access, draft.slug);
    const exists = tag && !tag.deleted;
    const denial = !exists && denialOf(access, 'useNewTags');
    if (denial) {
      const message = { key: 'error.tag.new', values: { tag: draft.slug, why: denial.message ?? '' } };
      throw new Refusal(denial.reason, { message });
    }
    if (!tag) await ensureGivesNothingAway(tx, draft.slug);
    named.push(exists ? tag : await ensureTag(site, tx, access.viewer.id, draft));
  }
  const chosen = withoutMerged(named);
  if (!can(access, 'useReservedTags')) ensureReservedUntouched(current, chosen);
  await ensureRecommended(site, tx, chosen);
  await introduceTags(tx, chosen, spaceId);
  return chosen;
}
