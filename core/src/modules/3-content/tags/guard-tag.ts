import { askGuards } from '../../../host';
import { actorOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type MemberAccess, visitorAccess } from '../access';
import { asChanges, asTyped, defectOfValues } from '../fields';
import { type Draft, type Guarded, type Guarding, verdictOf } from '../posts';
import { findTag } from './queries';

type TagText = Draft & { slug: string };

const WIRE_NAMES = {
  slug: 'slug_name',
  name: 'display_name',
  body: 'original_text',
  summary: 'edit_summary',
  fields: 'fields',
};

/** Whether only restricted spaces know it. */
export async function isRestrictedTag(site: Site, { spaces }: MemberAccess, id: number): Promise<boolean> {
  return spaces.isAnyRestricted && !(await findTag(site.db, await visitorAccess(site), id));
}

/** As `guardPost`. A tag's name is its title. */
export async function guardTag(
  site: Site,
  access: MemberAccess,
  id: number | null,
  { slug, title = '', markdown, summary = '', fields }: TagText,
  {
    before,
    canHold = false,
    wireNames = WIRE_NAMES,
    isRestricted,
  }: Guarding & { before?: TagText; isRestricted?: boolean } = {},
): Promise<Guarded> {
  const typed = asTyped(fields);
  const { values, held } = await askGuards(
    site.plugins.hooks,
    'tag.save',
    {
      user: actorOf(access.viewer),
      id,
      canHold,
      values: { slug, name: title, body: markdown, summary, fields: typed },
      before: before ? { slug: before.slug, name: before.title ?? '', body: before.markdown } : null,
    },
    {
      isRestricted,
      wireNames,
      defectOf: (changes, plugin) => defectOfValues(site, plugin, 'tag', changes.fields, typed),
    },
  );
  return {
    title: values.name.trim(),
    markdown: values.body,
    tags: [],
    summary: values.summary,
    fields: asChanges(site, 'tag', values.fields),
    held: verdictOf(site, held),
  };
}
