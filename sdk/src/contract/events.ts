/**
 * What happens on a site. Events carry keys, not content: one may arrive late, twice or out of
 * order, so a subscriber reads the present state of whatever it names.
 */
export interface EventPayloads {
  'member.joined': { userId: number };
  'question.asked': { postId: number; actorId: number };
  'question.deleted': { postId: number; actorId: number };
  'answer.posted': { postId: number; questionId: number; actorId: number };
  'answer.accepted': { postId: number; questionId: number; actorId: number };
  'answer.deleted': { postId: number; questionId: number; actorId: number };
  'post.voted': { postId: number; actorId: number; vote: 1 | 0 | -1 };
}

export type EventName = keyof EventPayloads;

/** An event as a subscriber gets it. `at` is in milliseconds since 1970. */
export type SiteEvent = { [Name in EventName]: { name: Name; at: number } & EventPayloads[Name] }[EventName];

/** The names that a manifest may subscribe to. */
export const EVENT_NAMES = [
  'member.joined',
  'question.asked',
  'question.deleted',
  'answer.posted',
  'answer.accepted',
  'answer.deleted',
  'post.voted',
] as const satisfies EventName[];
