import type { Reader } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensureMay, may } from '../../2-members/reputation';
import { findSuggestion } from '../posts';
import { isDeleted, type Subject } from './subjects';

/** Making a tag gives no right to edit it. */
export function skipsReview(site: Site, editor: Member, subject: Subject): boolean {
  const isAuthor = subject.type !== 'tag' && subject.row.authorId === editor.id;
  return isAuthor || may(site, editor, `${subject.type}.edit_without_review`);
}

export function mayRollBack(site: Site, member: Member, subject: Subject): boolean {
  return skipsReview(site, member, subject) && !isDeleted(subject);
}

/** A waiting suggestion holds off everyone, so that approving it never overwrites a later edit. */
export async function ensureEditable(site: Site, db: Reader, editor: Member, subject: Subject): Promise<void> {
  if (!skipsReview(site, editor, subject)) ensureMay(site, editor, `${subject.type}.edit`);
  if (isDeleted(subject)) throw new Refusal(`error.${subject.type}.cannot_update`);
  if (await findSuggestion(db, subject)) throw new Refusal('error.revision.review_underway');
}
