import { foldText } from '@askloom/sdk/contract';
import { isIn, type Migration, raw, type Schema, sql } from '../src/kernel/database';

const BATCH_SIZE = 1000;

const STATEMENTS = [
  'ALTER TABLE questions ADD COLUMN title_key TEXT',
  'ALTER TABLE tags ADD COLUMN slug_key TEXT',
  'UPDATE tags SET slug_key = slug',
  'CREATE INDEX tags_folded_slug ON tags (slug_key)',
];

/** A table, the column that its rows are read in order of, a text, and that text's key. */
const KEYS = [
  ['users', 'id', 'display_name', 'display_name_key'],
  ['tags', 'id', 'name', 'name_key'],
  ['tags', 'id', 'slug', 'slug_key'],
  ['questions', 'id', 'title', 'title_key'],
  ['field_values', 'subject_id', 'text_key', 'text_key'],
] as const;

/** ASCII folds to its lower case, so only other texts need a new key. */
async function fillKeys({ dialect, query }: Schema, names: (typeof KEYS)[number]): Promise<void> {
  const [table, id, text, key] = [raw(names[0]), raw(names[1]), raw(names[2]), raw(names[3])];
  const bytes = dialect === 'postgres' ? sql`octet_length(${text})` : sql`length(CAST(${text} AS BLOB))`;
  const isWide = sql`${bytes} > length(${text})`;
  for (let after: number | undefined = 0; after !== undefined;) {
    const batch: { id: number }[] = await query(
      sql`SELECT DISTINCT ${id} AS id FROM ${table} WHERE ${id} > ${after} AND ${isWide} ORDER BY 1 LIMIT ${BATCH_SIZE}`,
    );
    const inBatch = sql`${table}.${id} ${isIn(batch.map((row) => row.id))}`;
    const rows = await query<{ text: string }>(
      sql`SELECT ${text} AS text FROM ${table} WHERE ${inBatch} AND ${isWide}`,
    );
    const keys = JSON.stringify(Object.fromEntries(rows.map((row) => [row.text, foldText(row.text)])));
    const pairs = dialect === 'postgres' ? sql`json_each_text(CAST(${keys} AS json))` : sql`json_each(${keys})`;
    await query(
      sql`WITH folded AS MATERIALIZED (SELECT key, value FROM ${pairs} AS pairs)
        UPDATE ${table} SET ${key} = folded.value FROM folded WHERE ${inBatch} AND ${text} = folded.key`,
    );
    after = batch.at(-1)?.id;
  }
}

export const foldedKeys: Migration = {
  name: '0029-folded-keys',
  async up(schema) {
    for (const statement of STATEMENTS) await schema.run(statement);
    for (const names of KEYS) await fillKeys(schema, names);
  },
};
