import { localeOf } from '@askloom/sdk/contract';
import { defineQueue } from '../../../kernel/jobs';
import { digest, newSecret } from '../../../kernel/secrets';
import { mailTranslator, sendMail } from '../../1-base/mail';
import { addressOf, type Site, siteLanguage } from '../../1-base/site';
import { findUser } from '../accounts';
import { joinInvites } from './model';
import { isOpen } from './queries';

export const INVITE_MAIL = defineQueue<{ inviteId: number }>('join-invite-mail');

export function newLink(site: Site): { link: string; codeHash: string } {
  const code = newSecret();
  return { link: addressOf(site, `/users/register/invited?code=${code}`), codeHash: digest(code) };
}

/** The code is made only now, so that it never lies in the job's row. A link that an admin has copied since is kept. */
export async function sendInviteMail(site: Site, id: number): Promise<void> {
  const { link, codeHash } = newLink(site);
  const invite = await site.db.write(async (tx) => {
    const found = await tx.lock(joinInvites, { id, byMail: true });
    if (!found || !(await isOpen(site, tx, found))) return undefined;
    await tx.update(joinInvites, { id }, { codeHash });
    return found;
  });
  if (!invite?.email) return;

  const { time_zone: timeZone } = site.settings.current.interface;
  const until = new Date(invite.expiresAt).toLocaleDateString(localeOf(siteLanguage(site)), {
    timeZone,
    dateStyle: 'long',
  });
  const { displayName: inviter } = await findUser(site.db, invite.inviterId);
  const { say, language } = mailTranslator(site, 'join_invite', null, { inviter, until });
  await sendMail(site, invite.email, {
    language,
    subject: say('subject'),
    paragraphs: [say('body')],
    action: { label: say('action'), url: link },
    footnote: say('ignore'),
  });
}
