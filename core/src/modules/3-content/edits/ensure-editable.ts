import type { Reader } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Access, ensureCan } from '../access';
import { findSuggestion, type Revision } from '../posts';
import type { Subject } from './subjects';

/**
 * A waiting suggestion holds off everyone, so that approving it never overwrites a later edit. One by `senderId` is
 * returned instead, since they may be sending it again.
 */
export async function ensureEditable(
  db: Reader,
  access: Access,
  subject: Subject,
  senderId?: number,
): Promise<Revision | undefined> {
  ensureCan(access, 'edit', subject);
  const waiting = await findSuggestion(db, subject);
  if (waiting && waiting.authorId !== senderId) throw new Refusal('error.revision.review_underway');
  return waiting;
}
