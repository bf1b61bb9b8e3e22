import { Type, type Static } from '@sinclair/typebox';
import type { Role } from '../roles';
import { OneOf, TextUpTo } from '../shapes/primitives';

/** A new question or answer, as a reviewer plugin sees it before it is published. */
export interface Submission {
  type: 'question' | 'answer';
  /** Empty for an answer, like `tags`. */
  title: string;
  tags: string[];
  markdown: string;
  /** What readers would see of the body, without markup. */
  text: string;
  /** The addresses on other sites that the body links to. */
  links: string[];
  ip: string;
  userAgent: string;
  /** The counts are of published posts. `isBot` is set for a plugin's account. */
  author: { id: number; role: Role; reputation: number; questionCount: number; answerCount: number; isBot?: true };
}

/** What a reviewer plugin makes of a post. Only staff see `reason`, which may be a key of its locales, and `evidence`. */
export const Verdict = Type.Object({
  status: OneOf(['approved', 'need_review', 'delete_directly']),
  reason: Type.Optional(TextUpTo(500)),
  evidence: Type.Optional(TextUpTo(500)),
});
export type Verdict = Static<typeof Verdict>;
