// Every way of saving a question, an answer or a comment asks the plugins' guards here.
import { type GuardRequests, lengthOf, LIMITS, type PostValues } from '@askloom/sdk/contract';
import { askGuards, type GuardOutcome, translateFor } from '../../../host';
import { loaded } from '../../../kernel/database';
import { actorOf } from '../../../kernel/http';
import { type Site, siteLanguage } from '../../1-base/site';
import type { MemberAccess } from '../access';
import { asChanges, asTyped, defectOfValues, type FieldChanges, isInRestrictedSpace, type Owner } from '../fields';
import type { ReviewerVerdict } from './screening';

type PostType = GuardRequests['post.save']['type'];

/** What a member wants to save. */
export interface Draft {
  title?: string;
  markdown: string;
  tags?: string[];
  summary?: string;
  fields?: FieldChanges;
}

export interface Guarding {
  /** For an edit. */
  before?: Draft;
  canHold?: boolean;
  /** Where a request's fields differ from the usual ones. */
  wireNames?: Record<string, string>;
}

export type Guarded = Required<Draft> & { held?: ReviewerVerdict };

const BODY_LIMITS = { question: LIMITS.questionBody, answer: LIMITS.answerBody, comment: LIMITS.comment };

const WIRE_NAMES = { title: 'title', body: 'content', tags: 'tags', summary: 'edit_summary', fields: 'fields' };

function defectOfText(type: PostType, { title, body, tags }: Partial<PostValues>): string | undefined {
  const { min, max } = BODY_LIMITS[type];
  if (body !== undefined && (lengthOf(body) < min || lengthOf(body) > max))
    return `The body of this ${type} must have ${min} to ${max} characters`;
  const isIncomplete = type === 'question' && (title?.trim() === '' || tags?.length === 0);
  return isIncomplete ? 'A question needs a title and a tag' : undefined;
}

/** A reason with values cannot be kept as a key, so it is kept in the site's language. */
export function verdictOf(site: Site, held: GuardOutcome<'post.save'>['held']): ReviewerVerdict | undefined {
  if (!held) return undefined;
  const { plugin, reason: text } = held;
  const reason = typeof text === 'string' ? text : translateFor(plugin, siteLanguage(site), text);
  return { status: 'need_review', plugin: plugin.slug, reason };
}

/** Returns the draft as the guards leave it, or throws their refusal. */
export async function guardPost(
  site: Site,
  access: MemberAccess,
  owner: Owner,
  { title = '', markdown, tags = [], summary = '', fields = new Map() }: Draft,
  { before, canHold = true, wireNames }: Guarding = {},
): Promise<Guarded> {
  const { hooks } = site.plugins;
  if (!hooks.guards['post.save'].isUsed()) return { title, markdown, tags, summary, fields };
  const type = owner.type as PostType;
  const { id, slug } = loaded(access.spaces.all, owner.spaceId ?? 0);
  const typed = asTyped(fields);

  const { values, held } = await askGuards(
    hooks,
    'post.save',
    {
      user: actorOf(access.viewer),
      type,
      isArticle: owner.isArticle ?? false,
      id: owner.id || null,
      questionId: owner.questionId || null,
      space: { id, slug },
      canHold,
      values: { title, body: markdown, tags, summary, fields: typed },
      before: before ? { title: before.title ?? '', body: before.markdown, tags: before.tags ?? [] } : null,
    },
    {
      isRestricted: isInRestrictedSpace(access, owner),
      wireNames: { ...WIRE_NAMES, ...(type === 'comment' && { body: 'original_text' }), ...wireNames },
      defectOf: (changes, plugin) =>
        defectOfText(type, changes) ?? defectOfValues(site, plugin, type, changes.fields, typed),
    },
  );
  return {
    ...values,
    markdown: values.body,
    fields: asChanges(site, type, values.fields),
    held: verdictOf(site, held),
  };
}
