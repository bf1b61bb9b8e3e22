import { Type, type Static } from '@sinclair/typebox';
import { MAX_KEY } from '../ids';
import { OneOf } from '../shapes/primitives';

/** What is known of a question or an answer, without any text. Times are in milliseconds since 1970. */
export interface PostFacts {
  id: number;
  type: 'question' | 'answer';
  authorId: number;
  createdAt: number;
  /** This and the next are null if it was never edited. */
  editedAt: number | null;
  editorId: number | null;
  /** 1, and one more for each edit. */
  version: number;
  /** Up-votes less down-votes. */
  score: number;

  /** From here on, the facts are those of its thread. */
  questionId: number;
  isArticle: boolean;
  spaceId: number;
  /** In ascending order. A synonym is given as its main tag. */
  tagIds: number[];
  /** The total so far. */
  views: number;
  isClosed: boolean;
  isListed: boolean;
  /** This and the next go by the published answers. */
  answerCount: number;
  firstAnswerAt: number | null;
  acceptedAnswerId: number | null;
  /** When that answer was posted, not when it was accepted. */
  acceptedAnswerAt: number | null;
}

const Key = Type.Integer({ minimum: 0, maximum: MAX_KEY });
const Time = Type.Integer({ minimum: -8.64e15, maximum: 8.64e15 });

/** Which posts are meant: those that meet all that is given. */
export const FactsFilter = Type.Object({
  authorId: Type.Optional(Key),
  /** Its author is a person who still has an account, and so no bot, or else is not. */
  isByMember: Type.Optional(Type.Boolean()),
  /** The post was made at this time or later. */
  createdFrom: Type.Optional(Time),
  createdBefore: Type.Optional(Time),
  /** It is an accepted answer or a question that has one, or else it is not. No comment is accepted. */
  isAccepted: Type.Optional(Type.Boolean()),
  /** The rest are about its thread. */
  spaceIds: Type.Optional(Type.Array(Key, { maxItems: 10_000 })),
  /** It has this tag, or one that means the same. */
  tagId: Type.Optional(Key),
  isArticle: Type.Optional(Type.Boolean()),
  isListed: Type.Optional(Type.Boolean()),
  isClosed: Type.Optional(Type.Boolean()),
  isAnswered: Type.Optional(Type.Boolean()),
});
export type FactsFilter = Static<typeof FactsFilter>;

/** One step of a walk through posts, in the order of their ids. */
export const FactsQuery = Type.Object({
  ...FactsFilter.properties,
  /** Both, unless this is given. */
  type: Type.Optional(OneOf(['question', 'answer'])),
  /** The last id of the step before. */
  after: Type.Optional(Key),
  /** 500 by default. */
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 2000 })),
});
export type FactsQuery = Static<typeof FactsQuery>;

/** Which posts to count, and what to group them by. */
export const CountQuery = Type.Object({
  ...FactsFilter.properties,
  type: OneOf(['question', 'answer', 'comment']),
  /** A post counts under each of its thread's main tags. */
  by: OneOf(['authorId', 'spaceId', 'tagId']),
  /** How many groups to give, the largest first. By default 100,000, which is the most. */
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100_000 })),
});
export type CountQuery = Static<typeof CountQuery>;

/** The posts of one author, space or tag. */
export interface PostCount {
  id: number;
  count: number;
  /** The sum of their scores. */
  score: number;
}
