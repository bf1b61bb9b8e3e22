import { Type, type TArray, type TInteger, type TNull, type TObject } from '@sinclair/typebox';
import type { TSchema, TString, TUnion, TUnsafe } from '@sinclair/typebox';
import type { Format } from '../formats';
import { LIMITS, type Range } from '../limits';

/** Keeps the schema's type, which a spread would turn into one that the SDK's declarations cannot name. */
export const described = <Schema extends TSchema>(schema: Schema, description: string): Schema => ({
  ...schema,
  description,
});

export function OneOf<const Values extends readonly (string | number)[]>(
  values: Values,
  description?: string,
): TUnsafe<Values[number]> {
  const type = typeof values[0] === 'number' ? 'integer' : 'string';
  return Type.Unsafe<Values[number]>({ type, enum: values, ...(description && { description }) });
}

export function Text({ min, max }: Range, format?: Format): TString {
  return Type.String({ minLength: min, maxLength: max, ...(format && { format }) });
}

export function TextUpTo(maxLength: number): TString {
  return Type.String({ maxLength });
}

export function Nullable<Schema extends TSchema>(schema: Schema): TUnion<[Schema, TNull]> {
  return Type.Union([schema, Type.Null()]);
}

export function PageOf<Item extends TSchema>(item: Item): TObject<{ count: TInteger; list: TArray<Item> }> {
  return Type.Object({ count: Type.Integer({ description: 'Matches on all pages' }), list: Type.Array(item) });
}

export const Time = Type.Integer({ description: 'Seconds since 1970; 0 means never' });

export const ObjectId = Type.String({ pattern: '^[0-9A-Za-z]{3,}$', maxLength: 32 });

export const ObjectIdOrZero = Type.String({ pattern: '^[0-9A-Za-z]*$', maxLength: 32, description: '"0" means none' });

export const UserId = Type.String({ pattern: '^[0-9]+$', maxLength: 20 });

/** The plain counter of a revision or an event. */
export const Serial = Type.String({ pattern: '^[0-9]+$', maxLength: 20 });

/** Names a space in a request. */
export const SpaceSlug = TextUpTo(100);

export const Flag = OneOf([1, 2], '1 is no, 2 is yes');

/** For a reply about a question. */
export const MaybeArticle = {
  is_article: Type.Optional(Type.Boolean({ description: 'It takes no answers. Absent for an ordinary question' })),
};

export const Email = Text(LIMITS.email, 'email');

/** A new one. The site's login settings may allow less. */
export const Password = Text({ min: LIMITS.password.min, max: LIMITS.longestPassword.max });

/** What a mailed link or a redirect carries. */
export const Code = Text({ min: 1, max: 500 });

export const PageNumber = Type.Optional(Type.Integer({ minimum: 1, maximum: 1_000_000 }));

export const Paging = {
  page: PageNumber,
  page_size: Type.Optional(Type.Integer({ minimum: LIMITS.pageSize.min, maximum: LIMITS.pageSize.max })),
};

/** For the calls in `CAPTCHA_CALLS`. */
export const Captcha = { captcha_id: Type.Optional(TextUpTo(200)), captcha_code: Type.Optional(TextUpTo(10_000)) };
