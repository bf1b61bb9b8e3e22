// Finding resources: filters, paging, and which attributes to give.
import type { Collection } from '@askloom/sdk/server';
import type { Filter } from 'scim2-parse-filter';
import { equalitiesIn, matches, readFilter } from './filters';
import { type Fields, badRequest, listOf, valueIn, withoutSchema } from './protocol';

export const MOST_RESULTS = 200;
/** How many resources a filter that no index serves may be tried on. */
const MOST_SCANNED = 5000;
const SCAN_BATCH = 500;
/** A page ends early once its groups have this many members together, and a filter reads no more. */
const MOST_MEMBERS = 100_000;

export interface Stored<Document> {
  key: string;
  document: Document;
}

export interface Source<Document extends object> {
  collection: Collection<Document>;
  /** The indexed fields that may hold an attribute's value, by its path in lower case. */
  indexes: Map<string, string[]>;
  /** Leaves out those that have gone from the site. */
  living: (found: Stored<Document>[]) => Promise<Stored<Document>[]>;
  present: (stored: Stored<Document>, withMembers: boolean) => Fields | Promise<Fields>;
}

function namesIn(query: Fields, name: string): string[] {
  const given = [valueIn(query, name)]
    .flat()
    .filter((names) => typeof names === 'string')
    .join(',');
  return given.split(',').flatMap((path) => /^\w+/.exec(withoutSchema(path).toLowerCase())?.[0] ?? []);
}

/** Goes by whole attributes, so asking for `name.givenName` gives all of `name`. */
function wantedBy(query: Fields): (attribute: string) => boolean {
  const [only, excluded] = [namesIn(query, 'attributes'), namesIn(query, 'excludedAttributes')];
  return (attribute) =>
    ['id', 'schemas'].includes(attribute) ||
    (only.length > 0 ? only.includes(attribute.toLowerCase()) : !excluded.includes(attribute.toLowerCase()));
}

export async function shown<Document extends object>(
  source: Source<Document>,
  stored: Stored<Document>,
  query: Fields,
): Promise<Fields> {
  const isWanted = wantedBy(query);
  const resource = await source.present(stored, isWanted('members'));
  return Object.fromEntries(Object.entries(resource).filter(([attribute]) => isWanted(attribute)));
}

export async function findById<Document extends object>(
  source: Source<Document>,
  key: string,
): Promise<Stored<Document> | undefined> {
  const document = /^[\w-]{1,40}$/.test(key) && (await source.collection.get(key));
  return document ? (await source.living([{ key, document }]))[0] : undefined;
}

export async function findBy<Document extends object>(
  source: Source<Document>,
  path: string,
  value: string,
): Promise<Stored<Document>[]> {
  if (path === 'id') return [(await findById(source, value)) ?? []].flat();
  const found: Stored<Document>[] = [];
  // An index holds an empty text where there is no value, and none that is longer than this.
  if (value === '' || value.length > 500) return found;
  for (const field of source.indexes.get(path) ?? [])
    found.push(...(await source.collection.find({ where: { [field]: value }, limit: MOST_RESULTS })));
  return source.living(found.slice(0, SCAN_BATCH));
}

async function* candidatesFor<Document extends object>(
  source: Source<Document>,
  filter: Filter,
): AsyncGenerator<Stored<Document>[]> {
  const equalities = equalitiesIn(filter, (path) => path === 'id' || source.indexes.has(path));
  for (const { attrPath, compValue } of equalities ?? []) yield await findBy(source, attrPath, String(compValue));
  if (equalities) return;

  const total = await source.collection.count();
  if (total > MOST_SCANNED)
    throw badRequest(
      `Among more than ${MOST_SCANNED} resources, a filter needs eq on an id, a name or an address`,
      'tooMany',
    );
  for (let offset = 0; offset < total; offset += SCAN_BATCH)
    yield await source.living(await source.collection.find({ offset, limit: SCAN_BATCH }));
}

const membersIn = ({ members }: Fields): number => (Array.isArray(members) ? members.length : 0);

async function filtered<Document extends object>(source: Source<Document>, text: string): Promise<Stored<Document>[]> {
  const filter = readFilter(text);
  const needsMembers = JSON.stringify(filter).includes('"attrPath":"members');
  const found = new Map<string, Stored<Document>>();
  let members = 0;
  for await (const batch of candidatesFor(source, filter))
    for (const stored of batch) {
      const resource = await source.present(stored, needsMembers);
      members += membersIn(resource);
      if (members > MOST_MEMBERS)
        throw badRequest('This filter on members needs the id or the name of a group', 'tooMany');
      if (matches(filter, resource)) found.set(stored.key, stored);
    }
  return [...found.values()];
}

/** One that is out of range counts as the nearest in range. */
function numberIn(query: Fields, name: string, usual: number, [least, most]: [number, number]): number {
  const number = Number(valueIn(query, name) ?? usual);
  if (!Number.isInteger(number)) throw badRequest(`${name} must be a whole number`);
  return Math.min(Math.max(number, least), most);
}

export async function list<Document extends object>(source: Source<Document>, query: Fields): Promise<object> {
  const offset = numberIn(query, 'startIndex', 1, [1, 10_000_000]) - 1;
  const limit = numberIn(query, 'count', 100, [0, MOST_RESULTS]);
  const filter = valueIn(query, 'filter') ?? '';
  if (typeof filter !== 'string') throw badRequest('There may be only one filter', 'invalidFilter');

  const found = filter.trim() ? await filtered(source, filter) : undefined;
  const page =
    found?.slice(offset, offset + limit) ??
    (limit > 0 ? await source.living(await source.collection.find({ offset, limit })) : []);
  const resources: Fields[] = [];
  let members = 0;
  for (const stored of page) {
    const resource = await shown(source, stored, query);
    resources.push(resource);
    members += membersIn(resource);
    if (members >= MOST_MEMBERS) break;
  }
  return listOf(resources, found?.length ?? (await source.collection.count()), offset + 1);
}
