// Every column that names a member, and what a merge does with it. A test fails when a new one is in no list.
import { allOf, raw, sql, type Sql, type Tx } from '../../../kernel/database';
import type { Pair } from './pair';

const MOVED = [
  'answers.author_id',
  'answers.editor_id',
  'comments.author_id',
  'comments.reply_to_user_id',
  'identities.user_id',
  'join_invites.inviter_id',
  'notifications.actor_id',
  'old_addresses.user_id',
  'questions.author_id',
  'questions.editor_id',
  'questions.last_answerer_id',
  'review_items.flagger_id',
  'review_items.user_id',
  'revisions.author_id',
  'tags.editor_id',
  'uploads.user_id',
  'users.merged_into',
];

/** A member has only one row for each of these keys, so where both have one, the kept account's stays. */
const MOVED_ONCE: Record<string, { keys: string[][]; where?: string }> = {
  'badge_awards.user_id': { keys: [['badge_id', 'occasion']] },
  'bookmarks.user_id': { keys: [['question_id']] },
  'digests.user_id': { keys: [[]] },
  'field_values.subject_id': { keys: [['subject_type', 'plugin', 'name']], where: "subject_type = 'member'" },
  'follows.user_id': { keys: [['object_type', 'object_id']] },
  'group_members.user_id': { keys: [['group_id']] },
  'group_requests.user_id': { keys: [['group_id']] },
  'invitations.user_id': { keys: [['question_id']] },
  'mail_choices.user_id': { keys: [['kind']] },
  'mentions.user_id': { keys: [['post_id']] },
  'notifications.user_id': { keys: [['event'], ['topic']] },
  'post_mails.user_id': { keys: [['event']] },
  'provider_groups.user_id': { keys: [['provider', 'name_key']] },
  'reactions.user_id': { keys: [['post_id', 'emoji']] },
  'role_grants.holder_id': {
    keys: [['plugin', 'name', 'scope_type', 'scope_id', 'holder_type']],
    where: "holder_type = 'member'",
  },
  'space_choices.user_id': { keys: [['space_id']] },
};

const DROPPED = ['login_flows.linking_user_id', 'login_names.user_id', 'provisioned_accounts.user_id'];

/** Each has a rule of its own, here or in the files beside this one. The audit log stays as it was written. */
const BY_OWN_RULE = [
  'activities.actor_id',
  'api_tokens.user_id',
  'audit_entries.actor_id',
  'audit_entries.user_id',
  'authenticator_apps.user_id',
  'codes.user_id',
  'ledger.actor_id',
  'ledger.user_id',
  'passkeys.user_id',
  'recovery_codes.user_id',
  'reputations.user_id',
  'sessions.user_id',
  'unsubscribe_codes.user_id',
  'votes.user_id',
];

export const MEMBER_COLUMNS = [...MOVED, ...Object.keys(MOVED_ONCE), ...DROPPED, ...BY_OWN_RULE];

function partsOf(name: string): [table: Sql, column: Sql] {
  const [table = '', column = ''] = name.split('.');
  return [raw(table), raw(column)];
}

export async function moveColumn(tx: Tx, { from, into }: Pair, name: string, where?: Sql): Promise<void> {
  const [table, column] = partsOf(name);
  await tx.query(sql`UPDATE ${table} SET ${column} = ${into.id} WHERE ${allOf(sql`${column} = ${from.id}`, where)}`);
}

/** What follows from two rows that are about to become one. */
async function settleDoubles(tx: Tx, { from, into }: Pair): Promise<void> {
  const inBoth = (select: Sql): Sql => sql`${select} user_id = ${from.id} INTERSECT ${select} user_id = ${into.id}`;
  await tx.query(
    sql`UPDATE questions SET bookmark_count = bookmark_count - 1
      WHERE id IN (${inBoth(sql`SELECT question_id FROM bookmarks WHERE`)})`,
  );
  for (const type of ['question', 'tag'])
    await tx.query(
      sql`UPDATE ${raw(type)}s SET follow_count = follow_count - 1
        WHERE id IN (${inBoth(sql`SELECT object_id FROM follows WHERE object_type = ${type} AND`)})`,
    );
  await tx.query(
    sql`UPDATE group_members SET is_owner = true WHERE user_id = ${into.id}
      AND group_id IN (SELECT group_id FROM group_members WHERE user_id = ${from.id} AND is_owner)`,
  );
}

/** What those rows leave behind. */
async function dropLeftovers(tx: Tx, { into }: Pair): Promise<void> {
  await tx.query(
    sql`DELETE FROM notifications WHERE user_id = ${into.id} AND subject_type = 'badge_award'
      AND NOT EXISTS (SELECT 1 FROM badge_awards WHERE id = subject_id)`,
  );
  await tx.query(
    sql`DELETE FROM group_requests WHERE user_id = ${into.id}
      AND group_id IN (SELECT group_id FROM group_members WHERE user_id = ${into.id})`,
  );
}

export async function moveRows(tx: Tx, pair: Pair): Promise<void> {
  const { from, into } = pair;
  for (const name of MOVED) await moveColumn(tx, pair, name);

  await settleDoubles(tx, pair);
  for (const [name, { keys, where }] of Object.entries(MOVED_ONCE)) {
    const [table, column] = partsOf(name);
    const among = where ? raw(where) : undefined;
    for (const key of keys) {
      const alike = key.map((part) => sql`kept.${raw(part)} = ${table}.${raw(part)}`);
      await tx.query(
        sql`DELETE FROM ${table} WHERE ${allOf(sql`${column} = ${from.id}`, among)}
          AND EXISTS (SELECT 1 FROM ${table} AS kept WHERE ${allOf(sql`kept.${column} = ${into.id}`, ...alike)})`,
      );
    }
    await moveColumn(tx, pair, name, among);
  }
  await dropLeftovers(tx, pair);

  for (const [table, column] of DROPPED.map(partsOf))
    await tx.query(sql`DELETE FROM ${table} WHERE ${column} = ${from.id}`);
  // The links in mail that has been sent go on working, and new mail has the kept account's own.
  await tx.query(sql`UPDATE unsubscribe_codes SET user_id = ${into.id}, secret = NULL WHERE user_id = ${from.id}`);
}
