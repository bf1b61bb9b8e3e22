import { adviceForError, ServiceError } from '@askloom/sdk/contract';
import { DAY, MINUTE } from '../../../kernel/clock';
import { loaded, sql, UNSYNCED } from '../../../kernel/database';
import { messageOf } from '../../../kernel/errors';
import { canSendMail, type Mail, sendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { asMember, isActive, loadPeople } from '../../2-members/accounts';
import { accessOf } from '../../3-content/access';
import { withoutMuted } from '../../3-content/spaces';
import { mailChoicesOf } from '../notifications';
import { composeDigest } from './compose-digest';
import { findContent, MOST_REMEMBERED } from './find-content';
import { type Digest, digests } from './model';
import { PERIOD_MS } from './schedule';

export interface DigestJob {
  userId: number;
  queuedAt: number;
}

/** A post gets its time before it is committed, so the latest are left to the next digest rather than missed by both. */
const COMMIT_LAG_MS = MINUTE;
/** Bounds the work after a long time without mail. */
const OLDEST_NEWS_MS = 60 * DAY;
/** When the mail server is down thousands fail together, and each try builds its digest again. */
const RETRY_AFTER_SECONDS = 15 * 60;

/** Returns false if it is no longer `from`, since another job has been faster. */
async function moveSentAt({ db }: Site, userId: number, from: number, to: number): Promise<boolean> {
  const moved = await db.write((tx) =>
    tx.values(
      sql`UPDATE digests SET sent_at = ${to} WHERE user_id = ${userId} AND sent_at = ${from} RETURNING user_id`,
    ),
  );
  return moved.length > 0;
}

/** Marks its row first, so after a crash in the middle this digest is not sent again. Its news is then in the next. */
async function sendOnce(site: Site, { userId, sentAt }: Digest, address: string, mail: Mail): Promise<boolean> {
  const now = site.clock();
  if (!(await moveSentAt(site, userId, sentAt, now))) return false;
  try {
    await sendMail(site, address, mail);
    return true;
  } catch (error) {
    await moveSentAt(site, userId, now, sentAt);
    throw new ServiceError(messageOf(error), { ...adviceForError(error), afterSeconds: RETRY_AFTER_SECONDS });
  }
}

/** Whether it is still wanted, and what the member may read, is decided only now, and again at each try. */
export async function sendDigest(site: Site, { userId, queuedAt }: DigestJob): Promise<void> {
  const db = site.db.backgroundReader;
  const now = site.clock();
  const digest = await db.find(digests, { userId });
  if (!digest || digest.frequency === 'each' || !canSendMail(site)) return;
  // One that went out late stands for the next too, if that would follow on its heels.
  if (digest.sentAt >= Math.min(queuedAt, now - PERIOD_MS[digest.frequency] / 4)) return;

  const since = Math.max(digest.coveredUntil, now - OLDEST_NEWS_MS);
  const until = Math.max(since, now - COMMIT_LAG_MS);
  const moveOn = (changes?: Partial<Digest>): Promise<void> =>
    site.db.write((tx) => tx.update(digests, { userId }, { coveredUntil: until, ...changes }), UNSYNCED);

  const receiver = loaded(await loadPeople(db, [userId]), userId);
  const { all_new_question: wantsAll, all_new_question_for_following_tags: wantsFollowed } = await mailChoicesOf(
    db,
    userId,
  );
  if (!receiver.email || !isActive(receiver) || !(wantsAll || wantsFollowed)) return moveOn();

  const access = await withoutMuted(db, await accessOf(site, asMember(receiver)));
  const suggested = JSON.parse(digest.suggested) as number[];
  const content = await findContent(db, access, { userId, since, until, wantsAll, suggested });
  const mail = await composeDigest(site, access, receiver, digest.frequency, content);
  if (!mail) return moveOn();
  if (await sendOnce(site, digest, receiver.email, mail))
    await moveOn({ suggested: JSON.stringify([...content.unanswered.ids, ...suggested].slice(0, MOST_REMEMBERED)) });
}
