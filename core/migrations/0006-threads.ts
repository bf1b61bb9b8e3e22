import type { Migration } from '../src/kernel/database';
import { counter, flag, integer, key, nullable, primary, reference, text, time } from './columns';

const EDITABLE = ['edited_at BIGINT', 'editor_id INTEGER REFERENCES users (id)', 'version INTEGER NOT NULL DEFAULT 1'];

const NEW_COLUMNS = {
  questions: [
    ...EDITABLE,
    'bookmark_count INTEGER NOT NULL DEFAULT 0',
    'close_reason INTEGER',
    'close_note TEXT',
    'closed_at BIGINT',
  ],
  answers: EDITABLE,
  tags: [...EDITABLE, 'main_tag_id INTEGER REFERENCES tags (id)', 'deleted BOOLEAN NOT NULL DEFAULT false'],
  ledger: ['tag_id INTEGER'],
};

const INDEXES = [
  'INDEX tags_main ON tags (main_tag_id)',
  'INDEX ledger_recent ON ledger (created_at)',
  'INDEX votes_user ON votes (user_id, created_at)',
  'INDEX votes_recent ON votes (created_at)',
  'INDEX revisions_subject ON revisions (subject_type, subject_id)',
  "UNIQUE INDEX revisions_waiting ON revisions (subject_id, subject_type) WHERE status = 'waiting'",
  'INDEX activities_subject ON activities (subject_type, subject_id)',
  'INDEX activities_question ON activities (question_id) WHERE question_id IS NOT NULL',
  'INDEX comments_post ON comments (post_id)',
  'INDEX comments_author ON comments (author_id)',
  'UNIQUE INDEX reactions_once ON reactions (post_id, emoji, user_id)',
  'UNIQUE INDEX bookmarks_once ON bookmarks (user_id, question_id)',
  'INDEX bookmarks_question ON bookmarks (question_id)',
  'UNIQUE INDEX invitations_once ON invitations (question_id, user_id)',
  'INDEX question_links_post ON question_links (post_id)',
  'INDEX question_links_target ON question_links (target_id)',
  'INDEX follows_object ON follows (object_type, object_id)',
];

/** What is already there gets a first revision, and a timeline that starts with it. */
const FIRST_REVISIONS = [
  `INSERT INTO revisions (subject_type, subject_id, author_id, status, summary, created_at, title, slug, tags, markdown)
    SELECT 'question', questions.id, author_id, 'applied', '', created_at, title, '', coalesce(
      (SELECT string_agg(CAST(tag_id AS TEXT), ' ') FROM question_tags WHERE question_id = questions.id), ''
    ), markdown FROM questions JOIN posts ON posts.id = questions.id
    UNION ALL SELECT 'answer', answers.id, author_id, 'applied', '', created_at, '', '', '', markdown
      FROM answers JOIN posts ON posts.id = answers.id
    UNION ALL SELECT 'tag', tags.id, (SELECT min(id) FROM users), 'applied', '', created_at, name, slug, '', coalesce(markdown, '')
      FROM tags LEFT JOIN posts ON posts.id = description_id`,
  `INSERT INTO activities (subject_type, subject_id, question_id, kind, actor_id, revision_id, note, created_at)
    SELECT subject_type, subject_id, (SELECT question_id FROM answers WHERE subject_type = 'answer' AND id = subject_id),
      CASE subject_type WHEN 'question' THEN 'asked' WHEN 'answer' THEN 'answered' ELSE 'created' END,
      author_id, id, '', created_at FROM revisions ORDER BY created_at, id`,
];

export const threadTables: Migration = {
  name: '0006-threads',

  async up({ createTable, run }) {
    for (const [table, columns] of Object.entries(NEW_COLUMNS)) {
      for (const column of columns) await run(`ALTER TABLE ${table} ADD COLUMN ${column}`);
    }

    await createTable('revisions', {
      id: key(),
      subject_type: text(),
      subject_id: integer(),
      author_id: reference('users'),
      status: text(),
      summary: text(),
      created_at: time(),
      title: text(),
      slug: text(),
      tags: text(),
      markdown: text(),
    });
    await createTable('activities', {
      id: key(),
      subject_type: text(),
      subject_id: integer(),
      question_id: nullable(integer()),
      kind: text(),
      actor_id: reference('users'),
      revision_id: nullable(reference('revisions')),
      comment_id: nullable(integer()),
      motive: nullable(integer()),
      note: text(),
      created_at: time(),
      cancelled_at: nullable(time()),
    });
    await createTable('comments', {
      id: primary(reference('posts')),
      post_id: reference('posts'),
      question_id: reference('questions'),
      author_id: reference('users'),
      reply_to_id: nullable(integer()),
      reply_to_user_id: nullable(reference('users')),
      status: text(),
      score: counter(),
      created_at: time(),
    });
    await createTable('reactions', {
      id: key(),
      post_id: reference('posts'),
      emoji: text(),
      user_id: reference('users'),
    });
    await createTable('bookmarks', {
      id: key(),
      user_id: reference('users'),
      question_id: reference('questions'),
      created_at: time(),
    });
    await createTable('invitations', { id: key(), question_id: reference('questions'), user_id: reference('users') });
    await createTable('question_links', {
      post_id: reference('posts'),
      source_id: reference('questions'),
      target_id: reference('questions'),
      as_duplicate: flag(),
    });

    for (const index of INDEXES) await run(`CREATE ${index}`);
    for (const statement of FIRST_REVISIONS) await run(statement);
  },
};
