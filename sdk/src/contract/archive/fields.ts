// What the records of an archive are made of.
import { type TObject, type TLiteral, type TOptional, type TProperties, type TString, Type } from '@sinclair/typebox';
import type { TUnsafe } from '@sinclair/typebox';
import { OneOf } from '../shapes/primitives';

/** Unknown keys are refused, since a misspelt `space` would publish a post. */
export function recordOf<const Name extends string, Fields extends TProperties>(
  type: Name,
  description: string,
  fields: Fields,
): TObject<{ type: TLiteral<Name> } & Fields> {
  return Type.Object(
    { type: Type.Literal(type), ...fields },
    { title: type, description, additionalProperties: false },
  );
}

/** `7` and `"7"` are the same id. */
export const id = (description: string): TUnsafe<string | number> =>
  Type.Unsafe({ type: ['string', 'integer'], minLength: 1, maxLength: 200, description });

export const maybeId = (description: string): TOptional<TUnsafe<string | number>> => Type.Optional(id(description));

export const text = (description?: string): TOptional<TString> =>
  Type.Optional(Type.String({ ...(description && { description }) }));

export const Flag = Type.Optional(Type.Boolean());

/** It leaves room in an integer column for the votes and views that come later. */
export const Amount = Type.Integer({ minimum: -2_000_000_000, maximum: 2_000_000_000 });

export const Moment = Type.Optional(
  Type.String({
    pattern: '^\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[+-]\\d\\d:?\\d\\d)?)?$',
    title: 'a time such as 2024-05-17T09:30:00Z, or a day such as 2024-05-17',
    description: 'ISO 8601, in UTC unless it says otherwise',
  }),
);

export const Format = Type.Optional(
  OneOf(['markdown', 'html', 'text'], "Of the record's long text; Markdown by default. The others are converted"),
);

export const Authorship = {
  author: maybeId('A member'),
  author_name: text('A guest, if there is no member. Each name gets one account that nobody can log in to'),
  created_at: Moment,
};
