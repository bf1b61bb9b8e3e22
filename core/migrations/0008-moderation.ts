import type { Migration } from '../src/kernel/database';
import { counter, flag, integer, key, nullable, reference, text, time } from './columns';

const NEW_COLUMNS = {
  users: ['awaiting_approval BOOLEAN NOT NULL DEFAULT false'],
  mail_choices: ['window_ends_at BIGINT', 'sent_in_window INTEGER NOT NULL DEFAULT 0'],
};

const INDEXES = [
  "INDEX review_items_waiting ON review_items (queue, id) WHERE outcome = 'waiting'",
  'INDEX review_items_post ON review_items (post_id)',
  'INDEX review_items_user ON review_items (user_id)',
  'INDEX audit_entries_actor ON audit_entries (actor_id, id)',
  'INDEX audit_entries_user ON audit_entries (user_id, id)',
  'INDEX audit_entries_area ON audit_entries (area, id)',
  'UNIQUE INDEX badge_awards_once ON badge_awards (user_id, badge_id, occasion)',
  'INDEX badge_awards_badge ON badge_awards (badge_id, id)',
  'UNIQUE INDEX notifications_event ON notifications (user_id, event)',
  'UNIQUE INDEX notifications_once ON notifications (user_id, topic)',
  'INDEX notifications_tab ON notifications (user_id, tab, updated_at)',
  'INDEX notifications_unseen ON notifications (user_id, tab, created_at) WHERE unseen',
  "INDEX notifications_alerts ON notifications (user_id, id) WHERE kind = 'earned_badge' AND NOT is_read",
  'UNIQUE INDEX post_mails_once ON post_mails (user_id, event)',
];

export const moderationTables: Migration = {
  name: '0008-moderation',

  async up({ createTable, run }) {
    for (const [table, columns] of Object.entries(NEW_COLUMNS)) {
      for (const column of columns) await run(`ALTER TABLE ${table} ADD COLUMN ${column}`);
    }

    await createTable('review_items', {
      id: key(),
      queue: text(),
      user_id: reference('users'),
      post_id: nullable(reference('posts')),
      question_id: nullable(reference('questions')),
      answer_id: nullable(reference('answers')),
      flagger_id: nullable(reference('users')),
      motive: nullable(integer()),
      plugin: nullable(text()),
      note: text(),
      evidence: nullable(text()),
      outcome: text(),
      created_at: time(),
    });
    await createTable('audit_entries', {
      id: key(),
      actor_id: nullable(reference('users')),
      area: text(),
      action: text(),
      user_id: nullable(reference('users')),
      post_id: nullable(reference('posts')),
      label: text(),
      detail: text(),
      created_at: time(),
    });
    await createTable('badge_awards', {
      id: key(),
      badge_id: integer(),
      user_id: reference('users'),
      occasion: counter(),
      post_id: nullable(reference('posts')),
      created_at: time(),
    });
    await createTable('notifications', {
      id: key(),
      user_id: reference('users'),
      tab: text(),
      kind: text(),
      event: text(),
      topic: nullable(text()),
      actor_id: nullable(reference('users')),
      subject_type: text(),
      subject_id: integer(),
      amount: counter(),
      is_read: flag(),
      unseen: flag(),
      created_at: time(),
      updated_at: time(),
    });
    await createTable('post_mails', {
      id: key(),
      user_id: reference('users'),
      event: text(),
      sent: flag(),
      created_at: time(),
    });

    for (const index of INDEXES) await run(`CREATE ${index}`);
  },
};
