import type { CaptchaAction } from '@askloom/sdk/contract';
import { DAY } from '../../../kernel/clock';
import { column, defineTable, type Reader, sql } from '../../../kernel/database';
import { isStaff, type Viewer } from '../../../kernel/http';
import type { RetentionRule } from '../../../kernel/retention';
import type { Site } from '../../1-base/site';
import { RULES } from './rules';

export const counts = defineTable(
  'action_counts',
  { subject: column.text, count: column.counter, lastAt: column.time },
  { uncached: true },
);

/** One kind of action, by one member or from one address. */
export interface Actor {
  action: CaptchaAction;
  viewer: Viewer;
  ip: string;
}

function subjectOf({ action, viewer, ip }: Actor): string {
  return viewer && action !== 'password' ? `${action} by ${viewer.id}` : `${action} from ${ip}`;
}

/** A count lapses after a pause, and at midnight. */
async function standing(site: Site, db: Reader, actor: Actor): Promise<{ count: number; lastAt: number }> {
  const now = site.clock();
  const since = Math.max(now - RULES[actor.action].lapseMs, new Date(now).setHours(0, 0, 0, 0));
  const stored = await db.find(counts, { subject: subjectOf(actor) });
  return stored && stored.lastAt >= since ? stored : { count: 0, lastAt: 0 };
}

export async function needsCaptcha(site: Site, actor: Actor): Promise<boolean> {
  if (isStaff(actor.viewer)) return false;
  const { after, withinMs = 0 } = RULES[actor.action];
  const { count, lastAt } = await standing(site, site.db, actor);
  return count >= after || site.clock() - lastAt < withinMs;
}

export function countAction(site: Site, actor: Actor): Promise<void> {
  const subject = subjectOf(actor);
  return site.db.write(async (tx) => {
    await tx.lockName(subject);
    const { count } = await standing(site, tx, actor);
    await tx.delete(counts, { subject });
    await tx.insert(counts, { subject, count: count + 1, lastAt: site.clock() });
  });
}

export async function clearCount(site: Site, actor: Actor): Promise<void> {
  await site.db.write((tx) => tx.delete(counts, { subject: subjectOf(actor) }));
}

export const COUNT_RETENTION: RetentionRule<typeof counts> = {
  table: counts,
  key: 'subject',
  expired: (now) => sql`last_at < ${now - DAY}`,
};
