// With the setting "approve new members", an account can do no more than an unverified one until staff let it in.
import type { Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import { audit } from '../../1-base/audit';
import { canSendMail, mailTranslator, sendMail } from '../../1-base/mail';
import { settleItems, submitForReview } from '../../1-base/review-items';
import { addressOf, type Site } from '../../1-base/site';
import type { Admission } from './admission';
import { announceChanges } from './announce-changes';
import { type User, users } from './model';

export const APPROVAL_MAIL = defineQueue<{ userId: number }>('approval-mail');

export async function awaitApproval(
  site: Site,
  tx: Tx,
  userId: number,
  { always = false, held }: { always?: boolean } & Pick<Admission, 'held'> = {},
): Promise<void> {
  if (!always && !held && !site.settings.current.login.approve_new_members) return;
  await tx.update(users, { id: userId }, { awaitingApproval: true });
  await submitForReview(site, tx, { queue: 'queued_user', userId, ...held });
}

export async function approveMember(site: Site, tx: Tx, actorId: number, user: User): Promise<void> {
  if (!user.awaitingApproval) return;
  const userId = user.id;
  await announceChanges(site, tx, userId);
  await tx.update(users, { id: userId }, { awaitingApproval: false });
  await settleItems(tx, { queue: 'queued_user', userId }, 'approved');
  await audit(site, tx, actorId, 'users.approved', { userId, label: user.username });
  if (canSendMail(site)) await site.jobs.enqueue(tx, APPROVAL_MAIL, { userId });
}

export async function sendApprovalMail(site: Site, userId: number): Promise<void> {
  const user = await site.db.find(users, { id: userId, status: 'normal', verified: true });
  if (!user?.email) return;
  const { say, language } = mailTranslator(site, 'approved', user.language);
  const action = { label: say('action'), url: addressOf(site, '/') };
  await sendMail(site, user.email, { language, subject: say('subject'), paragraphs: [say('body')], action });
}
