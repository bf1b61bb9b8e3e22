import { tablesUsedBy } from './sql-tables';

test.each([
  ['SELECT * FROM posts', 'posts'],
  [
    'select * from\n"Posts" p, [tags], `votes` AS v, public.answers, "main"."comments"',
    'posts tags votes answers comments',
  ],
  ['SELECT 1 FROM a JOIN b ON a.x = b.x AND f(a.y, tags), c LEFT JOIN d USING (tags, posts)', 'a b c d'],
  ['SELECT (SELECT max(id) FROM a), posts FROM (b, c) JOIN (SELECT x, tags FROM d) AS posts ON true, e', 'a b c d e'],
  ['SELECT x FROM a WHERE x IN (1, tags) GROUP BY x, tags UNION SELECT y, posts FROM ONLY b ORDER BY 1, tags', 'a b'],
  ['SELECT tags, count(*) AS posts FROM a AS questions WHERE questions.tags IS DISTINCT FROM posts', 'a'],
  ['SELECT DISTINCT extract(year FROM posts), trim(BOTH FROM tags) FROM a', 'a'],
  ['SELECT value FROM a, json_each(tags)', 'a json_each'],
  ["SELECT 'FROM posts', E'\\' FROM tags' /* FROM votes */ FROM /* it's */ a -- JOIN answers", 'a'],
  ['WITH tags (x, y) AS (SELECT 1, 2 FROM a), posts AS (SELECT * FROM tags) SELECT * FROM posts, tags', 'a'],
  ['WITH RECURSIVE tags AS (SELECT 1 FROM a UNION SELECT 1 FROM tags) SELECT * FROM tags', 'a'],
  ['WITH posts AS (SELECT * FROM posts) SELECT * FROM posts', 'posts'],
  ['WITH posts AS (SELECT 1) SELECT * FROM main.posts', 'posts'],
  ['SELECT * FROM (WITH posts AS (SELECT 1) SELECT * FROM posts) AS mine, posts', 'posts'],
  ['SELECT * FROM unnest($1) WITH ORDINALITY AS given, posts', 'unnest posts'],
  ['INSERT INTO a (tags, posts) SELECT 1, 2 FROM b ON CONFLICT (id) DO UPDATE SET x = 1, tags = 2', 'a b'],
  ['INSERT OR REPLACE INTO a VALUES (1), (2) RETURNING id, tags', 'a'],
  ['UPDATE OR IGNORE a SET x = 1, tags = 2 FROM b, c RETURNING x, posts', 'a b c'],
  ['DELETE FROM a USING b, c WHERE tags = 1', 'a b c'],
  ['MERGE INTO a USING b ON true WHEN MATCHED THEN UPDATE SET x = 1, tags = 2', 'a b'],
  ['TABLE posts', 'posts'],
  ['TRUNCATE TABLE a, b', 'a b'],
  ['CREATE TABLE IF NOT EXISTS a (tags TEXT, posts INTEGER REFERENCES posts (id) ON UPDATE CASCADE)', 'a cascade'],
  ['CREATE INDEX i ON a (tags, posts)', ''],
  ['ALTER TABLE a ADD tags TEXT, ADD posts TEXT', 'a'],
  ['CREATE VIEW a AS SELECT * FROM posts', 'posts'],
  ['CREATE TRIGGER t AFTER UPDATE ON posts BEGIN INSERT INTO a VALUES (new.id); DELETE FROM b; END', 'posts a b'],
  ['DO $$ BEGIN INSERT INTO a SELECT * FROM posts; END $$', 'a posts'],
])('%s uses: %s', (text, tables) => {
  expect(tablesUsedBy(text).join(' ')).toBe(tables);
});
