import { Type, type Static } from '@sinclair/typebox';
import { TextUpTo } from '../shapes/primitives';

/** Asks for what a plugin keeps about a member. */
export interface MemberExportRequest {
  userId: number;
  /** The `next` of the page before. The first request has none. */
  cursor?: string;
}

/** One page of what a plugin keeps about a member. Their archive gets the records of all pages, as JSON. */
export const MemberExport = Type.Object({
  records: Type.Array(Type.Unsafe<object>(Type.Object({})), { maxItems: 1000 }),
  /** Given if there is more. */
  next: Type.Optional(TextUpTo(1000)),
});
export type MemberExport = Static<typeof MemberExport>;

/** A member who has been erased. */
export interface MemberErasure {
  userId: number;
  /** The `next` of the step before. */
  cursor?: string;
}

/** An account that has been merged into another. */
export interface MemberMerge {
  userId: number;
  /** The account that was kept. */
  intoUserId: number;
  /** The `next` of the step before. */
  cursor?: string;
}

/** Returned by an erasure that has more to do than fits into one call. It is called again, with `next` as its `cursor`. */
export const ErasureStep = Type.Object({
  next: TextUpTo(1000),
  delaySeconds: Type.Optional(Type.Number({ minimum: 0, maximum: 3600 })),
});
export type ErasureStep = Static<typeof ErasureStep>;

/** Posts whose text staff have redacted or purged, or that mentioned a member who has been erased. */
export interface PostErasure {
  postIds: number[];
  /** Nothing is left of them. Otherwise what they say now may be kept. */
  isPurged: boolean;
  /** The `next` of the step before. */
  cursor?: string;
}

/** Words that staff have redacted. */
export interface TextErasure {
  text: string;
  /** The thread in which they were. It is empty for a tag. */
  postIds: number[];
}
