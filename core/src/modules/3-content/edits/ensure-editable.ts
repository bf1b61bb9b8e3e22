import type { Reader } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Access, ensureCan } from '../access';
import { findSuggestion } from '../posts';
import type { Subject } from './subjects';

/** A waiting suggestion holds off everyone, so that approving it never overwrites a later edit. */
export async function ensureEditable(db: Reader, access: Access, subject: Subject): Promise<void> {
  ensureCan(access, 'edit', subject);
  if (await findSuggestion(db, subject)) throw new Refusal('error.revision.review_underway');
}
