// A member's own deletion of their account. It stays usable until the grace period is over.
import { localeOf, DELETION_GRACE_DAYS } from '@askloom/sdk/contract';
import { DAY } from '../../../kernel/clock';
import type { Tx } from '../../../kernel/database';
import type { Member } from '../../../kernel/http';
import { defineQueue } from '../../../kernel/jobs';
import { audit } from '../../1-base/audit';
import { canSendMail, mailTranslator, sendMail } from '../../1-base/mail';
import { addressOf, type Site } from '../../1-base/site';
import { ensureRecentLogin, lockUser, takenOverByCenter, type User, users } from '../../2-members/accounts';
import { countFixed } from '../../2-members/rate-limits';
import { ensureNotLastAdmin, eraseMember, isLastAdminToStay } from './erase-member';

const REMINDER_MS = 2 * DAY;
/** Each sends mail. */
const REQUESTS_A_DAY = 5;

/** A job does nothing unless the account still has this `deletesAt`. */
interface Deletion {
  userId: number;
  deletesAt: number | null;
}

type Notice = Deletion & { kind: 'scheduled' | 'reminder' | 'cancelled' | 'last_admin' };

const DELETION = defineQueue<Deletion>('account-deletion');
const DELETION_MAIL = defineQueue<Notice>('deletion-mail');

async function queueNotice(site: Site, tx: Tx, notice: Notice, runAt?: number): Promise<void> {
  if (canSendMail(site)) await site.jobs.enqueue(tx, DELETION_MAIL, notice, runAt);
}

async function sendNotice(site: Site, { userId, deletesAt, kind }: Notice): Promise<void> {
  const user = await site.db.find(users, { id: userId, deletesAt });
  if (!user?.email) return;
  const { general, interface: locale } = site.settings.current;
  const { say, language } = mailTranslator(site, `deletion.${kind}`, user.language, { contact: general.contact_email });
  const format = { timeZone: locale.time_zone, dateStyle: 'long', timeStyle: 'long' } as const;
  const values = { time: deletesAt ? new Date(deletesAt).toLocaleString(localeOf(language), format) : '' };
  await sendMail(site, user.email, {
    language,
    subject: say('subject'),
    paragraphs: [say('body', values)],
    action: deletesAt ? { label: say('action'), url: addressOf(site, '/users/settings/data') } : undefined,
    footnote: kind === 'scheduled' ? say('ignore') : undefined,
  });
}

/** Returns when it will happen. Asking again does not put that off. */
export async function scheduleDeletion(site: Site, member: Member): Promise<number> {
  if (site.plugins.providers.center?.userCenter.ownsStatus) throw takenOverByCenter(site);
  return site.db.write(async (tx) => {
    const user = await lockUser(tx, member.id);
    if (user.deletesAt !== null) return user.deletesAt;
    await ensureNotLastAdmin(tx, user);
    ensureRecentLogin(site, member);
    await countFixed(site, tx, `deletion ${user.id}`, REQUESTS_A_DAY, DAY);

    const deletion = { userId: user.id, deletesAt: site.clock() + DELETION_GRACE_DAYS * DAY };
    await tx.update(users, { id: user.id }, { deletesAt: deletion.deletesAt });
    await site.jobs.enqueue(tx, DELETION, deletion, deletion.deletesAt);
    await queueNotice(site, tx, { ...deletion, kind: 'scheduled' });
    await queueNotice(site, tx, { ...deletion, kind: 'reminder' }, deletion.deletesAt - REMINDER_MS);
    await audit(site, tx, user.id, 'users.deletion_requested', { userId: user.id, label: user.username });
    return deletion.deletesAt;
  });
}

async function callOff(site: Site, tx: Tx, { id, username }: User, kind: Notice['kind']): Promise<void> {
  await tx.update(users, { id }, { deletesAt: null });
  await queueNotice(site, tx, { userId: id, deletesAt: null, kind });
  await audit(site, tx, id, 'users.deletion_cancelled', { userId: id, label: username });
}

export function cancelDeletion(site: Site, member: Member): Promise<void> {
  return site.db.write(async (tx) => {
    const user = await lockUser(tx, member.id);
    if (user.deletesAt !== null) await callOff(site, tx, user, 'cancelled');
  });
}

export function handleDeletions(site: Site): void {
  site.jobs.handle(DELETION_MAIL, (notice) => sendNotice(site, notice));
  site.jobs.handleOnce(DELETION, async (tx, { userId, deletesAt }) => {
    const user = await tx.lock(users, { id: userId, deletesAt });
    if (!user) return;
    // The other admins may have gone meanwhile.
    if (await isLastAdminToStay(tx, user)) return callOff(site, tx, user, 'last_admin');
    await eraseMember(site, tx, userId, user);
  });
}
