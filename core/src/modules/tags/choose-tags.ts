import { isTagSlug, lengthOf, LIMITS, tagSlugOf } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { renderBody, storePost, type Body } from '../posts';
import { may, whyNot } from '../reputation';
import type { Site } from '../site';
import { tags, type Tag } from './model';
import { listMarkedTags } from './queries';

/** A tag that a question asks for. The name and description count only if the tag is new. */
export interface TagDraft {
  slug: string;
  name: string;
  description?: Body;
}

const field = 'tags';

/** Checks and renders what needs no transaction. A tag given twice counts once. */
export async function draftTags(
  site: Site,
  typed: { slug: string; name?: string; description?: string }[],
): Promise<TagDraft[]> {
  const drafts = new Map<string, TagDraft>();
  for (const tag of typed) {
    const slug = tagSlugOf(tag.slug);
    if (!isTagSlug(slug) || lengthOf(slug) > LIMITS.tagName.max) {
      throw new Refusal('error.tag.invalid_slug', { field, values: { tag: tag.slug } });
    }
    const description = tag.description?.trim() ? await renderBody(site, tag.description) : undefined;
    if (!drafts.has(slug)) drafts.set(slug, { slug, name: tag.name?.trim() || slug, description });
  }
  return [...drafts.values()];
}

/** The tag with this slug, made now if there is none. */
export async function ensureTag(site: Site, tx: Tx, { slug, name, description }: TagDraft): Promise<Tag> {
  await tx.lockName('new tags');
  const existing = await tx.find(tags, { slug });
  if (existing) return existing;
  const descriptionId = description ? await storePost(site, tx, 'tag', description) : null;
  return tx.insert(tags, { slug, name, nameKey: name.toLowerCase(), descriptionId, createdAt: site.clock() });
}

async function ensureRecommended(site: Site, tx: Tx, chosen: Tag[]): Promise<void> {
  if (!site.settings.current.write.required_tag || chosen.some((tag) => tag.recommended)) return;
  const names = (await listMarkedTags(tx)).filter((tag) => tag.recommended).map(({ slug }) => slug);
  if (names.length > 0)
    throw new Refusal('error.tag.recommend_tag_enter', { field, values: { tags: names.join(', ') } });
}

/** The tags for a member's question, under the site's rules for new, reserved and required ones. */
export async function chooseTags(site: Site, tx: Tx, author: Member, drafts: TagDraft[]): Promise<Tag[]> {
  const chosen: Tag[] = [];
  for (const draft of drafts) {
    const tag = await tx.find(tags, { slug: draft.slug });
    if (!tag && !may(site, author, 'tag.add')) {
      const message = { key: 'error.tag.new', values: { tag: draft.slug, why: whyNot(site, 'tag.add') } };
      throw new Refusal('error.rank.no_enough_rank_to_operate', { message });
    }
    if (tag?.reserved && !may(site, author, 'tag.use_reserved_tag')) {
      throw new Refusal('error.tag.reserved', { field, values: { tag: tag.slug } });
    }
    chosen.push(tag ?? (await ensureTag(site, tx, draft)));
  }
  await ensureRecommended(site, tx, chosen);
  return chosen;
}
