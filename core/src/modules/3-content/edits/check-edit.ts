// An edit on its way through the fields' rules and the plugins' guards.
import { isDeepStrictEqual } from 'node:util';
import type { FieldValues } from '@askloom/sdk/contract';
import { translateFor } from '../../../host';
import type { Site } from '../../1-base/site';
import type { MemberAccess } from '../access';
import { checkFields, type FieldChanges, ownerOf } from '../fields';
import { type Draft, type Guarded, type Guarding, guardPost, type Mentions, type ReviewerVerdict } from '../posts';
import { titleOf } from '../questions';
import { guardTag, isRestrictedTag, isUnderAmong, loadTagSlugs, retagged, slugsOf, type TypedTag } from '../tags';
import type { Subject, SubjectState } from './subjects';

/** What is left out stays as it is. */
export interface Edit {
  title?: string;
  slug?: string;
  markdown?: string;
  /** Whom the names in `markdown` mean, where that is not whom they mean in the present text. */
  mentions?: Mentions;
  tags?: TypedTag[];
  fields?: FieldValues;
  /** In place of `fields`: values from a revision, which were checked when they were given. */
  restoredFields?: FieldChanges;
  summary?: string;
  /** The version that the editor started from. Without it, the last edit wins. */
  baseVersion?: number;
  shownReaders?: string[];
  kind?: 'edited' | 'rollback';
  /** Its caller has no way of saying that it waits, so a guard cannot hold it. */
  mustApply?: boolean;
}

type CheckedEdit = Omit<Edit, 'fields'> & { fields: FieldChanges; heldFor: string | null };

type Text = Draft & { slug: string };

async function guardSubject(
  site: Site,
  access: MemberAccess,
  subject: Subject,
  draft: Text,
  guarding: Guarding & { before: Text },
): Promise<Guarded> {
  if (subject.type !== 'tag') return guardPost(site, access, ownerOf(subject), draft, guarding);
  const isRestricted = await isRestrictedTag(site, access, subject.id);
  return guardTag(site, access, subject.id, draft, { ...guarding, isRestricted });
}

function describeHold({ plugins, settings }: Site, { plugin: slug, reason = '' }: ReviewerVerdict): string {
  const { plugin } = plugins.stateOf(slug) ?? {};
  const { language } = settings.current.interface;
  return plugin ? [plugin.manifest.name, reason].map((text) => translateFor(plugin, language, text)).join(': ') : slug;
}

/** The guards see the whole subject as it would be. What neither the edit nor a guard gives is still left out. */
export async function checkEdit(
  site: Site,
  access: MemberAccess,
  subject: Subject,
  { snapshot, tags }: SubjectState,
  edit: Edit,
): Promise<CheckedEdit> {
  const before = {
    title: snapshot.title,
    slug: snapshot.slug,
    markdown: snapshot.markdown,
    tags: tags.map(({ slug }) => slug),
  };
  const slugs = edit.tags ? slugsOf(edit.tags) : before.tags;
  const scope = subject.type === 'answer' && edit.fields ? await loadTagSlugs(site.db, subject.question.id) : slugs;
  const draft = {
    title: edit.title ?? before.title,
    slug: edit.slug ?? before.slug,
    markdown: edit.markdown ?? before.markdown,
    tags: slugs,
    summary: edit.summary,
    fields:
      edit.restoredFields ??
      (await checkFields(site, access, ownerOf(subject), edit.fields, { isUnder: isUnderAmong(site.db, scope) })),
  };
  const guarded = await guardSubject(site, access, subject, draft, { before, canHold: !edit.mustApply });

  // A post that waits for review already is edited in place.
  const isHeld = subject.type !== 'tag' && subject.row.status === 'pending';
  const isGiven = (part: 'title' | 'markdown' | 'tags'): boolean =>
    edit[part] !== undefined || !isDeepStrictEqual(guarded[part], before[part]);
  return {
    ...edit,
    title: subject.type !== 'answer' && isGiven('title') ? titleOf(guarded.title) : undefined,
    markdown: isGiven('markdown') ? guarded.markdown : undefined,
    tags: subject.type === 'question' && isGiven('tags') ? retagged(edit.tags ?? [], guarded.tags) : undefined,
    summary: guarded.summary,
    fields: guarded.fields,
    heldFor: guarded.held && !isHeld ? describeHold(site, guarded.held) : null,
  };
}
