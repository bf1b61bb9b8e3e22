// The export's files. Each is one JSON array of flat objects.
import { ImportError, type ImportSource } from '@askloom/sdk/server';
import { JSONParser } from '@streamparser/json';
import { Findings } from './findings';
import { Row } from './row';

/** The keys that each file is known to have, whether they are imported or not. Empty if nobody has seen them. */
const KEYS = {
  accounts: 'accountId verifiedEmail',
  badges: '',
  comments: `id postId text creationDate deletionDate userId userDisplayName score replyToUserId editCount
    postCommentTypeId`,
  images: 'id imageGuid creationDate',
  posts: `id postType postState creationDate title bodyMarkdown body tags parentId acceptedAnswerId ownerUserId
    ownerDisplayName score viewCount answerCount commentCount favoriteCount answerScore lastEditDate lastEditorUserId
    lastActivityDate closedDate deletionDate`,
  posts2votes: 'id postId userId voteTypeId voteType creationDate deletionDate',
  tags: 'id name count isSpecialTag creationDate excerptPostId wikiPostId',
  users: `id accountId userTypeId displayName realName profileImageUrl title location reputation views answerCount
    questionCount goldBadges silverBadges bronzeBadges creationDate lastAccessDate lastLoginDate lastModifiedDate`,
  users2badges: '',
};

type Table = keyof typeof KEYS;

export const TABLES = Object.keys(KEYS) as Table[];

export const fileOf = ({ files }: ImportSource, table: Table): string | undefined =>
  files.find((file) => file.toLowerCase() === `${table}.json`);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

async function* objectsIn(source: ImportSource, file: string): AsyncGenerator<Record<string, unknown>> {
  const refusal = (problem: string): ImportError => new ImportError(`${file} in ${source.name} ${problem}.`);
  const [parser, decoder] = [new JSONParser({ paths: ['$.*'], keepStack: false }), new TextDecoder()];
  const parsed: unknown[] = [];
  parser.onValue = ({ value }) => void parsed.push(value);
  let [count, isStarted] = [0, false];

  for await (const piece of source.read(file)) {
    const text = decoder.decode(piece, { stream: true });
    if (!isStarted && /^\s*[^\s[]/.test(text)) throw refusal('is not a JSON array in UTF-8');
    isStarted ||= text.includes('[');
    try {
      parser.write(text);
    } catch (error) {
      throw refusal(`is damaged after ${count + parsed.length} entries: ${(error as Error).message}`);
    }
    for (const value of parsed.splice(0)) {
      count += 1;
      if (isObject(value)) yield value;
      else if (value !== null) throw refusal(`has an entry that is not an object, at place ${count}`);
    }
  }
  if (!parser.isEnded) throw refusal(`is cut short after ${count} entries`);
}

export class TeamsExport {
  readonly findings = new Findings();

  constructor(readonly source: ImportSource) {}

  /** None if the file is missing. */
  async *rows(table: Table): AsyncGenerator<Row> {
    const file = fileOf(this.source, table);
    if (!file) return;
    const seen = new Set(KEYS[table].split(/\s+/));
    const onUnreadable = (key: string): void =>
      this.findings.list(`Some values in ${file} could not be read, and were left out`, key);
    for await (const values of objectsIn(this.source, file)) {
      for (const key of KEYS[table] ? Object.keys(values) : [])
        if (!seen.has(key)) this.findings.list(`Unknown fields in ${file} were left out`, key);
      yield new Row(values, onUnreadable);
    }
  }

  /** Those that have an id, with it. The others are counted. */
  async *identified(table: Table): AsyncGenerator<[id: number, row: Row]> {
    for await (const row of this.rows(table)) {
      const id = row.id('id');
      if (id) yield [id, row];
      else this.findings.skip(`entries of ${table}.json without an id`);
    }
  }

  async count(table: Table): Promise<number> {
    let count = 0;
    for (const rows = this.rows(table); !(await rows.next()).done;) count += 1;
    return count;
  }
}
