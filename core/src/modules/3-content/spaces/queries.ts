import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import type { Reader, Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Access, findSpace, within } from '../access';
import { type Choice, loadChoices, type Space, spaces } from './model';

const notFound = (): Refusal => new Refusal('error.space.not_found', { field: 'space' });

/** The space that a request names for a question, or else the default one. */
export function requireSpace(access: Access, typed = ''): Space {
  const space = typed.trim() === '' ? access.spaces.all.get(DEFAULT_SPACE_ID) : findSpace(access, typed);
  if (!space || space.deleted) throw notFound();
  return space;
}

/** Whoever changes or deletes a space holds this alone, and whoever puts a question into it shares it. */
export function lockSpace(tx: Tx, id: number, mode: 'alone' | 'shared'): Promise<void> {
  return tx.lockName(`space ${id}`, mode);
}

/** Keeps a space from being deleted while a question enters it. The default one never is. */
export async function holdSpace(tx: Tx, { id }: Space): Promise<void> {
  if (id === DEFAULT_SPACE_ID) return;
  await lockSpace(tx, id, 'shared');
  if (!(await tx.find(spaces, { id, deleted: false }))) throw notFound();
}

/** A site with only the default space has nothing to choose between. */
export async function choicesOf(db: Reader, { viewer, spaces }: Access): Promise<Map<number, Choice>> {
  return viewer && spaces.all.size > 1 ? await loadChoices(db, viewer.id) : new Map<number, Choice>();
}

/** For the main lists, which leave out the spaces that a member has muted. */
export async function withoutMuted(db: Reader, access: Access): Promise<Access> {
  const choices = await choicesOf(db, access);
  return [...choices.values()].includes('mute') ? within(access, ({ id }) => choices.get(id) !== 'mute') : access;
}
