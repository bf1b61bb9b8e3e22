import type { Migration } from '../src/kernel/database';
import { counter, flag, integer, key, nullable, primary, reference, text, time, unique } from './columns';

const LISTED = "status IN ('normal', 'closed') AND NOT unlisted";

export const contentTables: Migration = {
  name: '0003-content',
  async up({ createTable, run }) {
    // The long texts come last, because SQLite reads a row from its start.
    await createTable('posts', {
      id: key(),
      type: text(),
      rendered_with: nullable(text()),
      excerpt: text(),
      html: text(),
      markdown: text(),
    });
    await run('CREATE INDEX posts_rendered_with ON posts (rendered_with)');

    await createTable('recent_requests', { digest: primary(text()), expires_at: time() });

    await createTable('questions', {
      id: primary(reference('posts')),
      author_id: reference('users'),
      title: text(),
      slug: text(),
      status: text(),
      pinned: flag(),
      unlisted: flag(),
      score: counter(),
      view_count: counter(),
      follow_count: counter(),
      answer_count: counter(),
      answer_score: counter(),
      hot_score: counter(),
      accepted_answer_id: nullable(integer()),
      last_answer_id: nullable(integer()),
      last_answerer_id: nullable(reference('users')),
      created_at: time(),
      active_at: time(),
      answered_at: nullable(time()),
    });
    await run('CREATE INDEX questions_author ON questions (author_id)');
    await run(`CREATE INDEX questions_newest ON questions (pinned, created_at, id) WHERE ${LISTED}`);
    await run(`CREATE INDEX questions_active ON questions (pinned, active_at, id) WHERE ${LISTED}`);
    await run(`CREATE INDEX questions_hot ON questions (pinned, hot_score, created_at, id) WHERE ${LISTED}`);
    await run(`CREATE INDEX questions_score ON questions (pinned, score, view_count, id) WHERE ${LISTED}`);
    await run(
      `CREATE INDEX questions_unanswered ON questions (pinned, created_at, id) WHERE ${LISTED} AND answer_count = 0`,
    );

    await createTable('answers', {
      id: primary(reference('posts')),
      question_id: reference('questions'),
      author_id: reference('users'),
      status: text(),
      score: counter(),
      created_at: time(),
    });
    await run('CREATE INDEX answers_question ON answers (question_id)');
    await run('CREATE INDEX answers_author ON answers (author_id, question_id)');

    await createTable('tags', {
      id: key(),
      slug: unique(text()),
      name: text(),
      name_key: text(),
      description_id: nullable(reference('posts')),
      recommended: flag(),
      reserved: flag(),
      question_count: counter(),
      follow_count: counter(),
      created_at: time(),
    });
    await createTable('question_tags', { question_id: reference('questions'), tag_id: reference('tags') });
    await run('CREATE UNIQUE INDEX question_tags_question ON question_tags (question_id, tag_id)');
    await run('CREATE INDEX question_tags_tag ON question_tags (tag_id, question_id)');

    await createTable('votes', {
      object_type: text(),
      object_id: integer(),
      user_id: reference('users'),
      value: integer(),
      created_at: time(),
    });
    await run('CREATE UNIQUE INDEX votes_once ON votes (object_type, object_id, user_id)');

    await createTable('follows', {
      user_id: reference('users'),
      object_type: text(),
      object_id: integer(),
      created_at: time(),
    });
    await run('CREATE UNIQUE INDEX follows_once ON follows (user_id, object_type, object_id)');
  },
};
