import { FORMATS, type Role } from '@askloom/sdk/contract';
import { isIn, type RowOf, sql } from '../../../kernel/database';
import type { Site } from '../../../modules/1-base/site';
import { isKnownHash, type User } from '../../../modules/2-members/accounts';
import type { EntryKind } from '../../../modules/2-members/reputation';
import { type BadgeRule, BADGES } from '../../../modules/6-community/badges';
import { MAIL_KINDS } from '../../../modules/6-community/notifications';
import type { ImportBatch } from '../batch';
import type { Staging } from '../staging';
import {
  listIn,
  objectIn,
  type oldActivities,
  type oldAwards,
  oldBadges,
  oldMailChoices,
  oldRoles,
  oldTags,
  type oldUsers,
  STATUS,
} from './tables';

type OldUser = RowOf<typeof oldUsers>;

export interface AnswerContext {
  site: Site;
  staging: Staging;
  /** Points the addresses in a text at this site. */
  rewrite: (text: string) => string;
}

const ROLES: Record<number, Role | undefined> = { 2: 'admin', 3: 'moderator' };
/** Answer's way of saying that a suspension has no end. */
const NEVER = Date.UTC(2098, 11, 30);

/** The activities that moved reputation, with the ledger's names for them. */
const GAINS: Record<string, EntryKind | undefined> = {
  'question.voted_up': 'voted_up',
  'answer.voted_up': 'voted_up',
  'question.voted_down': 'voted_down',
  'answer.voted_down': 'voted_down',
  'question.vote_down': 'voting_down',
  'answer.vote_down': 'voting_down',
  'answer.accepted': 'accepted',
  'answer.accept': 'accepting',
  'edit.accepted': 'edit_approved',
};

export const IS_GAIN = sql`kind ${isIn(Object.keys(GAINS))} AND rank <> 0 AND object_id <> 0`;

function accountOf({ site, rewrite }: AnswerContext, user: OldUser): Partial<User> {
  const { type, custom } = objectIn<{ type: string; custom: unknown }>(user.avatar);
  const avatarUrl = typeof custom === 'string' && FORMATS.link(custom) ? rewrite(custom) : null;
  const isSuspended = user.status === STATUS.suspended;
  return {
    status: isSuspended ? 'suspended' : 'normal',
    suspendedUntil: (isSuspended && user.suspendedUntil < NEVER && user.suspendedUntil) || null,
    email: user.eMail.trim() || null,
    passwordHash: isKnownHash(user.pass) ? user.pass : null,
    avatarType: (['default', 'gravatar', 'custom'] as const).find(
      (known) => known === type && (known !== 'custom' || avatarUrl),
    ),
    avatarUrl,
    website: FORMATS.link(user.website) ? user.website : null,
    location: user.location,
    language: site.languages.has(user.language) ? user.language : null,
    colorScheme: (['system', 'light', 'dark'] as const).find((known) => known === user.colorScheme),
  };
}

export async function packMembers(context: AnswerContext, rows: OldUser[], batch: ImportBatch): Promise<void> {
  const { staging, rewrite } = context;
  const ids = rows.map(({ id }) => id);
  const rolesOf = await staging.under(oldRoles, 'userId', ids);
  const choicesOf = await staging.under(oldMailChoices, 'userId', ids);
  const sums = await staging.db.query<{ userId: number; sum: number }>(
    sql`SELECT user_id, sum(rank) AS sum FROM activity WHERE user_id ${isIn(ids)} AND ${IS_GAIN} GROUP BY user_id`,
  );
  for (const user of rows) {
    const isDeleted = user.status === STATUS.deleted;
    batch.addMember({
      id: user.id,
      username: user.username.trim().toLowerCase() || `user${user.id}`,
      displayName: user.displayName.trim() || user.username,
      role: (!isDeleted && ROLES[rolesOf(user.id).at(-1)?.roleId ?? 0]) || 'user',
      status: 'deleted',
      verified: user.mailStatus === 1,
      createdAt: user.createdAt,
      lastLoginAt: user.lastLoginDate || null,
      ...(!isDeleted && accountOf(context, user)),
      bio: isDeleted ? '' : rewrite(user.bio),
      openingBalance: user.rank - (sums.find(({ userId }) => userId === user.id)?.sum ?? 0),
    });
    for (const kind of MAIL_KINDS) {
      const channels = listIn<{ key: string; enable: boolean }>(
        objectIn(choicesOf(user.id).findLast(({ source }) => source === kind)?.channels),
      );
      batch.add('mailChoices', {
        userId: user.id,
        kind,
        wanted: Number(channels.some(({ key, enable }) => key === 'email' && enable)),
      });
    }
  }
}

/** With these in the ledger, undoing an old vote takes back just what it gave. */
export async function packGains(
  { staging }: AnswerContext,
  rows: RowOf<typeof oldActivities>[],
  batch: ImportBatch,
): Promise<void> {
  const tags = await staging.db.byIds(
    oldTags,
    rows.map(({ objectId }) => objectId),
  );
  for (const { kind, userId, triggerUserId, objectId, rank: amount, createdAt } of rows) {
    const cause = kind === 'edit.accepted' && tags.has(objectId) ? { tagId: objectId } : { postId: objectId };
    batch.add('ledger', {
      ...cause,
      userId,
      kind: GAINS[kind] ?? 'imported',
      amount,
      actorId: triggerUserId || userId,
      createdAt,
    });
    batch.after.push((tx) => tx.query(sql`UPDATE reputations SET total = total + ${amount} WHERE user_id = ${userId}`));
  }
}

export const badgeNamed = (name = ''): BadgeRule | undefined =>
  BADGES.find(({ key }) => name === `badge.default_badges.${key}.name`);

export async function packAwards(
  { staging: { db } }: AnswerContext,
  rows: RowOf<typeof oldAwards>[],
  batch: ImportBatch,
): Promise<void> {
  const badges = await db.byIds(
    oldBadges,
    rows.map(({ badgeId }) => badgeId),
  );
  const keys = isIn(rows.map(({ awardKey }) => awardKey));
  const posts = await db.values(
    sql`SELECT id FROM question WHERE id ${keys} UNION SELECT id FROM answer WHERE id ${keys}`,
  );
  for (const { badgeId, userId, awardKey, createdAt } of rows) {
    const rule = badgeNamed(badges.get(badgeId)?.name);
    // An award shows its post, which must not give away who voted on or flagged what.
    const isShown = posts.includes(awardKey) && !rule?.key.startsWith('first_');
    if (!rule) batch.report.leaveOut('awards of badges that this site does not have');
    else
      batch.add(
        'badgeAwards',
        {
          badgeId: rule.id,
          userId,
          occasion: rule.perPost ? awardKey : 0,
          postId: isShown ? awardKey : null,
          createdAt,
        },
        'badges',
      );
  }
}
