import type { ObjectRef, ObjectType } from '@askloom/sdk/contract';
import { column, defineTable, type Reader, type Sql, sql } from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';

export const follows = defineTable('follows', {
  userId: column.integer,
  objectType: column.word<ObjectType>(),
  objectId: column.integer,
  createdAt: column.time,
});

/** A subquery for the ids of what a member follows. */
export function followedBy(userId: number, type: ObjectType): Sql {
  return sql`SELECT object_id FROM follows WHERE user_id = ${userId} AND object_type = ${type}`;
}

export async function followedIds(db: Reader, viewer: Viewer, type: ObjectType): Promise<number[]> {
  return viewer ? await db.values(followedBy(viewer.id, type)) : [];
}

export async function isFollowing(db: Reader, viewer: Viewer, { type, id }: ObjectRef): Promise<boolean> {
  return (
    viewer !== undefined &&
    (await db.find(follows, { userId: viewer.id, objectType: type, objectId: id })) !== undefined
  );
}
