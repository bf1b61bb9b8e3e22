import { Type, type Static } from '@sinclair/typebox';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';
import { FieldName, FieldValue } from './fields';
import type { Actor, Subject } from './subjects';
import { PluginText } from './texts';

/** What can have a plugin's command in its menu. */
export const CommandOwner = OneOf(['question', 'answer', 'comment', 'member', 'tag']);
export type CommandOwner = Static<typeof CommandOwner>;

/** An entry in the menu of a post, a member or a tag. */
export const CommandDefinition = Type.Object(
  {
    on: Type.Union([CommandOwner, Type.Array(CommandOwner, { minItems: 1, uniqueItems: true })]),
    label: Text({ min: 1, max: 100 }),
    /** Who is offered it. Any activated member by default. `author` includes staff. */
    access: Type.Optional(OneOf(['activated', 'author', 'staff', 'admin'])),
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

/** What a server half is told when a member runs one of its commands. */
export interface CommandCall {
  name: string;
  subject: Subject<CommandOwner>;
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
