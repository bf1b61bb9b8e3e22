import { Type, type Static } from '@sinclair/typebox';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';
import { FieldName, FieldValue } from './fields';
import type { Actor, Subject } from './subjects';
import { PluginText } from './texts';

/** What can have a plugin's command in its menu. */
export const CommandOwner = OneOf(['question', 'answer', 'comment', 'member', 'tag']);
export type CommandOwner = Static<typeof CommandOwner>;

/** A command on questions is not offered on articles. */
const CommandPlace = OneOf(['question', 'article', 'answer', 'comment', 'member', 'tag']);
export type CommandPlace = Static<typeof CommandPlace>;

/** `role:expert` is whoever has that role at the subject, and `field:owner` the member whose id that field holds. */
const CommandAccess = Type.Union([
  OneOf(['activated', 'author', 'staff', 'admin']),
  Type.Unsafe<`role:${string}` | `field:${string}`>({ type: 'string', pattern: '^(role|field):[a-z][a-z0-9_]{0,39}$' }),
]);
export type CommandAccess = Static<typeof CommandAccess>;

/** An entry in the menu of a post, a member or a tag. */
export const CommandDefinition = Type.Object(
  {
    on: Type.Union([CommandPlace, Type.Array(CommandPlace, { minItems: 1, uniqueItems: true })]),
    label: Text({ min: 1, max: 100 }),
    /** Who is offered it. Any activated member by default. `author` includes staff. Of a list, one is enough. */
    access: Type.Optional(Type.Union([CommandAccess, Type.Array(CommandAccess, { minItems: 1, maxItems: 10 })])),
    /**
     * Offers it only while these fields of the plugin's, on the subject or its question, have these values. True stands
     * for any value, false for none, and `$user` for the id of whoever is looking.
     */
    when: Type.Optional(Type.Record(FieldName, FieldValue, { additionalProperties: false })),
    /** A question to ask before it runs. */
    confirm: Type.Optional(Text({ min: 1, max: 500 })),
    /** It opens the browser half's dialog of the same name, which may then run it. */
    dialog: Type.Optional(Type.Boolean()),
    input: Type.Optional(Type.Object({ type: Type.Literal('object') }, { description: 'A JSON Schema' })),
  },
  { additionalProperties: false },
);
export type CommandDefinition = Static<typeof CommandDefinition>;

/** The names that a command's `access` gives after `role:` or `field:`. */
export function namedInAccess({ access = [] }: CommandDefinition, kind: 'role' | 'field'): string[] {
  return [access].flat().flatMap((entry) => (entry.startsWith(`${kind}:`) ? entry.slice(kind.length + 1) : []));
}

/** What a server half is told when a member runs one of its commands. */
export interface CommandCall {
  name: string;
  subject: Subject<CommandOwner>;
  /** The version of the post that the member was looking at, if their program says. It may have been edited since. */
  seenVersion?: number;
  input: object;
  user: Actor;
  /** Stands for the caller in calls to the content API. */
  handle: string;
}

/** What the member is told afterwards. `url` is offered as a link. */
export const CommandResult = Type.Object(
  {
    message: Type.Optional(PluginText),
    url: Type.Optional(Type.String({ ...TextUpTo(2000), pattern: '^(https?://|/[^/\\\\])' })),
  },
  { additionalProperties: false },
);
export type CommandResult = Static<typeof CommandResult>;
