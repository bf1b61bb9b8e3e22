// Finds the tables that a statement uses, in either dialect. It goes by where a name stands, and checks no grammar.

const TOKEN = /--.*|\/\*[^]*?\*\/|\be'(?:[^'\\]|\\[^])*'|'[^']*'|"[^"]*"|`[^`]*`|\[\w+\]|[\p{L}\p{N}_]+|[(),;.]/gu;

const setOf = (words: string): Set<string> => new Set(words.split(' '));

const VERBS = setOf('select insert update delete merge values with trigger');
/** FROM means something else in EXTRACT, SUBSTRING and TRIM, which have no verb within their brackets. */
const VERBS_WITH_FROM = setOf('select update delete');
const BEFORE_TABLE = setOf('join into update table truncate copy');
const BEFORE_NAME = setOf('only lateral if not exists or replace ignore abort fail rollback table');
const AFTER_TABLES = setOf('select values where group order having window limit set returning add alter drop');

/** What is known within one pair of brackets. */
interface Level {
  verb?: string;
  /** A comma is followed by another table. */
  isInList?: boolean;
  expects?: 'table' | 'query name';
  /** What WITH has named. Within its own query, such a name still means the table, unless that is recursive. */
  queryNames: string[];
  naming?: string;
  isRecursive?: boolean;
}

const unquoted = (token: string): string => token.replace(/^["`[]|["`\]]$/g, '');

function introducesList({ verb = '' }: Level, token: string, previous?: string): boolean {
  if (token === 'from') return VERBS_WITH_FROM.has(verb) && previous !== 'distinct';
  return token === 'truncate' || (token === 'using' && (verb === 'delete' || verb === 'merge'));
}

/** Takes in a token that is neither a bracket nor a table's name. */
function follow(level: Level, token: string, previous?: string): void {
  if (level.expects === 'query name') {
    if (token === 'recursive') return void (level.isRecursive = true);
    level.naming = unquoted(token);
    if (level.isRecursive) level.queryNames.push(level.naming);
    return void (level.expects = undefined);
  }
  if (level.naming && (token === ',' || VERBS.has(token))) level.queryNames.push(level.naming);
  // Among tables, WITH is that of WITH ORDINALITY.
  if (token === 'with' && level.isInList && previous === ')') return;
  if (VERBS.has(token) && level.verb !== 'trigger') level.verb = token;
  if (AFTER_TABLES.has(token) || token === 'with') level.isInList = false;

  const startsList = introducesList(level, token, previous);
  const isTriggerOn = token === 'on' && level.verb === 'trigger';
  if (isTriggerOn) level.verb = undefined;
  level.isInList ||= startsList;
  if (startsList || isTriggerOn || BEFORE_TABLE.has(token) || (token === ',' && level.isInList))
    level.expects = 'table';
  else level.expects = level.verb === 'with' && (token === 'with' || token === ',') ? 'query name' : undefined;
}

/** In lower case, and without their schema. Functions that stand where a table could are among them. */
export function tablesUsedBy(text: string): string[] {
  const tokens = (text.toLowerCase().match(TOKEN) ?? []).filter((token) => !/^(--|\/\*)/.test(token));
  const tables = new Set<string>();
  const outer: Level[] = [];
  let level: Level = { queryNames: [] };

  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1];
    if (token === '(') {
      const holdsTables = level.expects === 'table';
      outer.push({ ...level, expects: undefined });
      level = { queryNames: [...level.queryNames], isInList: holdsTables, expects: holdsTables ? 'table' : undefined };
    } else if (token === ')') {
      level = outer.pop() ?? level;
    } else if (token === ';') {
      level = { queryNames: [] };
    } else if (level.expects !== 'table' || VERBS.has(token) || AFTER_TABLES.has(token) || token === 'on') {
      follow(level, token, previous);
    } else if (!BEFORE_NAME.has(token) && token !== '.' && tokens[index + 1] !== '.') {
      const name = unquoted(token);
      if (previous === '.' || !level.queryNames.includes(name)) tables.add(name);
      level.expects = undefined;
    }
  }
  return [...tables];
}
