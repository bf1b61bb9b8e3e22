// One post for one viewer. A post that does not exist and one that they may not read get the same refusal.
import type { ObjectRef, Reason } from '@askloom/sdk/contract';
import { SECOND } from '../../../kernel/clock';
import type { CacheDefinition, Reader, Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Access, mayRead } from '../access';
import { findAnyPost, lockAnyPost, type PostOf, type PostRef } from './load';
import type { Post, QuestionPost } from './model';

/** Where a call's refusal differs from "no such question", "no such answer" or "no such comment". */
interface NotFound {
  reason?: Reason;
  status?: number;
}

/** For a call that takes several types of post, and names none when it refuses. */
export const NO_SUCH_OBJECT: NotFound = { reason: 'error.object.not_found' };

function readable<Found extends Post>(
  access: Access,
  post: Found | undefined,
  ref?: PostRef,
  notFound: NotFound = {},
): Found {
  if (post && mayRead(access, post)) return post;
  throw new Refusal(notFound.reason ?? `error.${ref?.type ?? 'object'}.not_found`, { status: notFound.status });
}

export async function openPost<Type extends Post['type']>(
  db: Reader,
  access: Access,
  ref: PostRef<Type> | undefined,
  notFound?: NotFound,
): Promise<PostOf<Type>> {
  return readable(access, ref && (await findAnyPost(db, ref)), ref, notFound);
}

/** The same, with its thread locked. */
export async function lockPost<Type extends Post['type']>(
  tx: Tx,
  access: Access,
  ref: PostRef<Type> | undefined,
  notFound?: NotFound,
): Promise<PostOf<Type>> {
  return readable(access, ref && (await lockAnyPost(tx, ref)), ref, notFound);
}

/** A page makes several calls about its question at once. This is soon over, since view counts invalidate nothing. */
const OPENED: CacheDefinition<QuestionPost | undefined> = { max: 20, ttlMs: SECOND };

/** For the reads behind a question's page, which refuse with a 404. Whoever gets it must not change it. */
export async function openQuestion(db: Reader, access: Access, id = 0): Promise<QuestionPost> {
  const ref = { type: 'question', id } as const;
  return readable(access, await db.cached(OPENED, id, () => findAnyPost(db, ref)), ref, { status: 404 });
}

/** Undefined for a reference to anything else. */
export function refAmong<Type extends Post['type']>(
  ref: ObjectRef | undefined,
  ...types: Type[]
): PostRef<Type> | undefined {
  return types.some((type) => type === ref?.type) ? (ref as PostRef<Type>) : undefined;
}
