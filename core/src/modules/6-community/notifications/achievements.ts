import type { SiteEvent } from '@askloom/sdk/contract';
import { type Tx, UNSYNCED } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { earnedFrom } from '../../2-members/reputation';
import { type Notification, notifications } from './model';

type Entry = Pick<Notification, 'userId' | 'kind' | 'subjectType' | 'subjectId'>;

const eventOf = ({ subjectType, subjectId }: Entry): string => `${subjectType} ${subjectId}`;

async function add(tx: Tx, entry: Entry, at: number, amount = 0): Promise<void> {
  const times = { createdAt: at, updatedAt: at };
  await tx.insertIfNew(notifications, {
    ...entry,
    ...times,
    tab: 'achievement',
    event: eventOf(entry),
    amount,
    unseen: true,
  });
}

/** One entry per member and post, which later changes move to the top without making it unread. */
async function noteReputation(tx: Tx, event: Extract<SiteEvent, { name: 'reputation.changed' }>): Promise<void> {
  const { userId, at } = event;
  const subject =
    'postId' in event
      ? ({ subjectType: 'post', subjectId: event.postId } as const)
      : ({ subjectType: 'tag', subjectId: event.tagId } as const);
  const entry = { userId, kind: 'earned_reputation' as const, ...subject };
  // Two nodes may each hold an event about this entry, and the later sum must be the one that stays.
  await tx.lockName(`achievements of ${userId}`);
  const amount = await earnedFrom(tx, userId, event);
  const standing = await tx.find(notifications, { userId, event: eventOf(entry) });
  if (standing && standing.amount !== amount)
    await tx.update(notifications, { id: standing.id }, { amount, updatedAt: at });
  if (!standing && amount !== 0) await add(tx, entry, at, amount);
}

export function recordAchievements(site: Site): void {
  site.outbox.subscribe('achievements', ['reputation.changed', 'badge.awarded'], (events) =>
    site.db.write(async (tx) => {
      for (const event of events) {
        if (event.name === 'reputation.changed') await noteReputation(tx, event);
        if (event.name !== 'badge.awarded') continue;
        await add(
          tx,
          { userId: event.userId, kind: 'earned_badge', subjectType: 'badge_award', subjectId: event.awardId },
          event.at,
        );
      }
    }, UNSYNCED),
  );
}
