import { type Static, Type } from '@sinclair/typebox';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';

const closed = { additionalProperties: false };

const Word = Type.String({ pattern: '^(?=.{2,40}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$' });

const ImporterOption = Type.Object(
  {
    title: Text({ min: 1, max: 100 }),
    description: Type.Optional(TextUpTo(500)),
    format: Type.Optional(OneOf(['text', 'url', 'time-zone'], 'The site checks the last two before the import starts')),
  },
  closed,
);

/** What a manifest says of its importer. */
export const ImporterDefinition = Type.Object(
  {
    /** As in `askloom import NAME FILE`. */
    name: Word,
    /** The product that it reads from. */
    title: Text({ min: 1, max: 100 }),
    /** Which file to give it. */
    description: TextUpTo(500),
    /** Each is optional, and is a flag of the command and a field in the admin. */
    options: Type.Optional(Type.Record(Word, ImporterOption, { ...closed, maxProperties: 10 })),
  },
  closed,
);
export type ImporterDefinition = Static<typeof ImporterDefinition>;
