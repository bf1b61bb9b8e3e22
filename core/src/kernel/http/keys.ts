import { keyOf, type ObjectType } from '@askloom/sdk/contract';
import { Refusal } from '../errors';

/** The key in a wire id. An id of another type is refused like one that names nothing. */
export function requireKey(type: ObjectType, wireId: string): number {
  const id = keyOf(type, wireId);
  if (id === undefined) throw new Refusal(`error.${type}.not_found`);
  return id;
}

export function requireRef<Type extends ObjectType>(type: Type, wireId: string): { type: Type; id: number } {
  return { type, id: requireKey(type, wireId) };
}
