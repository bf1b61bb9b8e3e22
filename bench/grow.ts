import { lastKeyOf, raw, setLastKey, sql, type Database } from '../core/src/kernel/database';
// Makes a large site quickly, by copying a seeded one under new keys. Members are copied with their posts.

/** Which kind of key each column holds. */
const KEYS: Record<string, Record<string, 'post' | 'user'>> = {
  users: { id: 'user' },
  reputations: { user_id: 'user' },
  posts: { id: 'post' },
  questions: {
    id: 'post',
    author_id: 'user',
    accepted_answer_id: 'post',
    last_answer_id: 'post',
    last_answerer_id: 'user',
  },
  answers: { id: 'post', question_id: 'post', author_id: 'user' },
  question_tags: { question_id: 'post' },
  related_questions: { question_id: 'post' },
  votes: { object_id: 'post', user_id: 'user' },
};

/** Revisions, timelines and the ledger are not copied, since no measured call reads them. */
export async function grow(db: Database, times: number): Promise<void> {
  const last = { post: await lastKeyOf(db, 'posts'), user: await lastKeyOf(db, 'users') };
  const tables = await db.driver.tableNames();
  for (let copy = 1; copy < times; copy += 1) {
    await db.write(async (tx) => {
      for (const [table, keys] of Object.entries(KEYS).filter(([name]) => tables.includes(name))) {
        const [row = {}] = await tx.session.execute({ text: `SELECT * FROM ${table} LIMIT 1`, values: [] });
        const valueOf = (name: string): string => {
          const kind = keys[name];
          if (kind) return `${name} + ${copy * last[kind]}`;
          return table === 'users' && /^(username|email_key)$/.test(name) ? `${name} || '-${copy}'` : name;
        };
        const [[key, kind]] = Object.entries(keys) as [[string, 'post' | 'user']];
        const columns = Object.keys(row);
        await tx.query(
          raw(
            `INSERT INTO ${table} (${columns.join()}) SELECT ${columns.map(valueOf).join()} FROM ${table} WHERE ${key} <= ${last[kind]}`,
          ),
        );
      }
    });
  }
  await db.write(async (tx) => {
    await tx.query(sql`UPDATE tags SET question_count = question_count * ${times}`);
    await tx.query(sql`UPDATE question_totals SET listed = listed * ${times}, unanswered = unanswered * ${times}`);
    if (tables.includes('tag_spaces'))
      await tx.query(sql`UPDATE tag_spaces SET question_count = question_count * ${times}`);
    await setLastKey(tx, 'posts', times * last.post);
    await setLastKey(tx, 'users', times * last.user);
    // The search plugin fills an index that it finds missing.
    for (const table of tables.filter((name) =>
      /^plugin_search_database_(posts|entries|segments|postings)$/.test(name),
    ))
      await tx.query(raw(`DROP TABLE ${table}`));
  });
}
