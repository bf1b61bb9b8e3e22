// Makes up an input that a route's schema allows, since the site lets no other reach the route's handler.
import Ajv, { type Options } from 'ajv';
import { FORMATS } from '../contract';

/** The keywords that values are made from. The others only rule values out. */
interface Schema {
  type?: string | string[];
  const?: unknown;
  default?: unknown;
  enum?: unknown[];
  examples?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
  minLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  multipleOf?: number;
  format?: string;
}

const UUID = '00000000-0000-4000-8000-000000000000';

const textsByFormat = (siteUrl: string): Record<string, string> => ({
  email: 'nobody@example.org',
  // A handler may fetch it, so it names no other host.
  uri: siteUrl,
  date: '2020-01-01',
  'date-time': '2020-01-01T00:00:00Z',
  uuid: UUID,
});

function fits(schema: object, value: unknown, options?: Options): boolean {
  const formats = { email: FORMATS.email, uri: FORMATS.link };
  const ajv = new Ajv({ strict: false, logger: false, meta: false, validateSchema: false, formats, ...options });
  try {
    return ajv.validate(schema, value);
  } catch {
    // A part of a schema may refer to another part, and cannot be judged alone.
    return false;
  }
}

function valuesOfType(type: string, schema: Schema, siteUrl: string): unknown[] {
  const { properties = {}, required = [], items = {}, minItems = 0, minLength = 0, format = '' } = schema;
  const sampleOf = (part: Schema = {}): unknown => candidatesFor(part, siteUrl).find((value) => fits(part, value));
  const objectWith = (keys: string[]): object =>
    Object.fromEntries(keys.map((key) => [key, sampleOf(properties[key])]));
  switch (type) {
    case 'object':
      return [objectWith(required), objectWith([...required, ...Object.keys(properties)])];
    case 'array':
      return [Array.from({ length: minItems }, () => sampleOf(items))];
    case 'string': {
      const known = textsByFormat(siteUrl);
      const plain = ['none', '1', 'a', 'A'].map((text) => text.padEnd(minLength, text));
      return [known[format], ...plain, ...Object.values(known)];
    }
    case 'integer':
    case 'number':
      return [1, schema.minimum, schema.maximum, (schema.exclusiveMinimum ?? 0) + 1, schema.multipleOf];
    case 'boolean':
      return [false];
    default:
      return [null];
  }
}

/** Values that may fit, with the author's own first. */
function candidatesFor(schema: Schema, siteUrl: string): unknown[] {
  const { anyOf = [], oneOf = [], ...rest } = schema;
  return [
    ...(schema.examples ?? []),
    schema.default,
    schema.const,
    ...(schema.enum ?? []),
    ...[...anyOf, ...oneOf].flatMap((variant) => candidatesFor({ ...rest, ...variant }, siteUrl)),
    ...[schema.type ?? 'string'].flat().flatMap((type) => valuesOfType(type, schema, siteUrl)),
  ].filter((value) => value !== undefined);
}

/** The empty input if the route takes it. Undefined if nothing that was tried fits, as with a narrow pattern. */
export function makeUpInput(route: string, schema: object | undefined, siteUrl: string): object | undefined {
  if (!schema) return {};
  const asReceived = (input: object): unknown =>
    route.startsWith('GET ')
      ? Object.fromEntries(Object.entries(input).map(([key, value]) => [key, String(value)]))
      : JSON.parse(JSON.stringify(input));
  const isComplete = (input: unknown): input is object =>
    typeof input === 'object' && input !== null && !Object.values(input).includes(undefined);

  return [{}, ...candidatesFor(schema, siteUrl)]
    .filter(isComplete)
    .find((input) => fits(schema, asReceived(input), { useDefaults: true, coerceTypes: true }));
}
