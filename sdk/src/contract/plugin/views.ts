import { Type, type Static } from '@sinclair/typebox';
import { TextUpTo } from '../shapes/primitives';
import type { Subject } from './subjects';

/** The slots that a server half can fill, with what each is about. None of them repeats on a page. */
export const VIEW_SLOTS = {
  header: null,
  'side-nav': null,
  sidebar: null,
  footer: null,
  home: null,
  question: 'question',
  profile: 'member',
  tag: 'tag',
  space: 'space',
} as const;
export type ViewSlot = keyof typeof VIEW_SLOTS;

/** HTML from a server half, for a slot or a page. */
export const ViewDefinition = Type.Object(
  {
    /** How long one result may be shown. 60 by default. */
    cache_seconds: Type.Optional(Type.Integer({ minimum: 1, maximum: 86_400 })),
  },
  { additionalProperties: false },
);
export type ViewDefinition = Static<typeof ViewDefinition>;

/** What a server half is told when one of its views is wanted. It names no member, since everyone gets the result. */
export interface ViewCall {
  name: string;
  /** Such as `en_US`. */
  language: string;
  /** Null for a page, and in a slot that is about nothing. */
  subject: Subject | null;
  /** These are a page's, without the site's base path. In a slot they are empty. */
  path: string;
  query: Record<string, string>;
}

/** A view's HTML. A page may also give its own title, and a description for search engines. */
export const ViewResult = Type.Object({
  html: TextUpTo(200_000),
  title: Type.Optional(TextUpTo(200)),
  description: Type.Optional(TextUpTo(500)),
});
export type ViewResult = Static<typeof ViewResult>;
