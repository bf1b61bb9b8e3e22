import { FORMATS } from '@askloom/sdk/contract';
import type { Static, TSchema } from '@sinclair/typebox';
import Ajv, { type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Refusal, type FieldProblem, type Message } from './errors';

// Schemas compile on first use, and ajv keeps the result.
const ajv = new Ajv({ allErrors: true, formats: FORMATS, validateSchema: false });

export function conforms<Schema extends TSchema>(schema: Schema, value: unknown): value is Static<Schema> {
  return ajv.validate(schema, value);
}

function errorsOf(schema: TSchema, value: unknown): ErrorObject[] {
  return ajv.validate(schema, value) ? [] : (ajv.errors ?? []);
}

/** Says in English, for a developer, how a value breaks a schema. Undefined when it does not. */
export function violationOf(schema: TSchema, value: unknown): string | undefined {
  const [error] = errorsOf(schema, value);
  if (!error) return undefined;
  const { additionalProperty, allowedValues } = error.params as {
    additionalProperty?: string;
    allowedValues?: string[];
  };
  const detail = additionalProperty ?? allowedValues?.join(', ');
  return [error.instancePath.slice(1) || 'it', error.message, detail && `(${detail})`].filter(Boolean).join(' ');
}

function fieldOf({ instancePath, params }: ErrorObject): string {
  return instancePath.split('/')[1] ?? (params as { missingProperty?: string }).missingProperty ?? '';
}

function messageFor({ keyword, params }: ErrorObject): Message {
  const { limit, format, allowedValues } = params as { limit?: number; format?: string; allowedValues?: unknown[] };
  if (keyword === 'required' || (['minLength', 'minItems'].includes(keyword) && limit === 1)) {
    return { key: 'validation.required' };
  }
  if (format) return { key: `validation.format.${format}` };
  if (allowedValues) return { key: 'validation.enum', values: { allowed: allowedValues.join(', ') } };
  return limit === undefined ? { key: 'validation.invalid' } : { key: `validation.${keyword}`, values: { limit } };
}

/** Returns a request's input if it fits the schema, and otherwise refuses it, naming the fields. */
export function validated<Schema extends TSchema>(schema: Schema, input: unknown): Static<Schema> {
  const errors = errorsOf(schema, input);
  if (errors.length === 0) return input;

  // The wire format has no field errors for a wrong type, so the message names the field.
  const mistyped = errors.find(({ keyword }) => keyword === 'type');
  if (mistyped) {
    const values = {
      field: mistyped.instancePath.slice(1) || 'body',
      type: (mistyped.params as { type: string }).type,
    };
    throw new Refusal('base.request_format_error', { message: { key: 'validation.type', values } });
  }

  throw refusalFor(errors);
}

function refusalFor(errors: ErrorObject[]): Refusal {
  const problems = new Map<string, FieldProblem>();
  for (const error of errors) {
    const field = fieldOf(error);
    if (!problems.has(field)) problems.set(field, { field, ...messageFor(error) });
  }
  return new Refusal('base.request_format_error', { problems: [...problems.values()] });
}

const isWebAddress = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

/** An ajv never lets go of a schema, so each one that a plugin brings has its own, and goes with the plugin. */
function foreignValidators(options: Options): (schema: object) => ValidateFunction {
  const known = new WeakMap<object, ValidateFunction>();
  const lenient = { strict: false, logger: false, meta: false, validateSchema: false } as const;
  return (schema) => {
    const validate =
      known.get(schema) ??
      new Ajv({ ...options, ...lenient, formats: { email: FORMATS.email, uri: isWebAddress } }).compile(schema);
    known.set(schema, validate);
    return validate;
  };
}

const checking = foreignValidators({});
const converting = foreignValidators({ allErrors: true, useDefaults: true, coerceTypes: true });

export function conformsToForeign(schema: object, value: unknown): boolean {
  return checking(schema)(value);
}

/** Like `validated`, for a plugin's schema. It fills in defaults, and converts text to the numbers that it stands for. */
export function validatedByForeign<Input extends object>(schema: object, input: Input): Input {
  const validate = converting(schema);
  if (!validate(input)) throw refusalFor(validate.errors ?? []);
  return input;
}
