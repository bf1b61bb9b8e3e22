import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { CALLS, ERRORS, FORMATS, routeOf, type Call, type CallName, type Envelope } from '../contract';

/** Another description of the API, such as Apache Answer's, that replies must fit as well. */
interface OutsideContract {
  $defs: object;
  calls: { method: string; path: string; data?: object }[];
}

const NOTHING = { type: 'null' };

// A schema checks few replies in one test file, so compiling it quickly matters more than running it quickly.
const ajv = new Ajv({
  formats: FORMATS,
  strict: false,
  logger: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
});

function readOutsideSchemas(file: string): Map<string, object> {
  const { calls, $defs } = JSON.parse(readFileSync(file, 'utf8')) as OutsideContract;
  // As one document, so that the definitions are compiled once for all calls.
  const replies = Object.fromEntries(calls.map(({ data = NOTHING }, index) => [`reply${index}`, data]));
  ajv.addSchema({ $defs: { ...$defs, ...replies } }, 'outside');
  return new Map(
    calls.map(({ method, path }, index) => [`${method} ${path}`, { $ref: `outside#/$defs/reply${index}` }]),
  );
}

const outsideSchemas = process.env.CONTRACT_FILE ? readOutsideSchemas(process.env.CONTRACT_FILE) : undefined;

function problemWith(name: CallName, status: number, { code, reason, msg, data }: Envelope): string | undefined {
  if (code !== status) return `its code ${code} is not its status ${status}`;
  if (!(code === 200 ? reason === 'base.success' : reason in ERRORS))
    return `its reason ${reason} is not in the catalogue`;
  if (!msg || /^[a-z_]+(\.\w+)+$|\{\{/.test(msg)) return `its message "${msg}" is not translated`;
  if (code !== 200) return undefined;

  const { method, path } = routeOf(name);
  const schemas = {
    'its own schema': (CALLS[name] as Call).reply ?? NOTHING,
    CONTRACT_FILE: outsideSchemas?.get(`${method} ${path}`),
  };
  const broken = Object.entries(schemas).find(([, schema]) => schema && !ajv.validate(schema, data));
  return broken && `it breaks ${broken[0]}: ${ajv.errorsText()}`;
}

/** Throws unless a reply is what the contract says. */
export function checkReply(name: CallName, status: number, envelope: Envelope): void {
  const problem = problemWith(name, status, envelope);
  if (problem)
    throw new Error(`The reply to ${name} is wrong, because ${problem}\n${JSON.stringify(envelope).slice(0, 2000)}`);
}
