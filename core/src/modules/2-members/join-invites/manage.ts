// What an admin does with invitations.
import { MAX_KEY, type Reply } from '@askloom/sdk/contract';
import { DAY } from '../../../kernel/clock';
import { insertAll, type Tx } from '../../../kernel/database';
import { invalid, Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { audit } from '../../1-base/audit';
import { canSendMail } from '../../1-base/mail';
import { hasAllowedDomain, type Site } from '../../1-base/site';
import { awaitsOwner, emailKey, findUserByEmail, isUnproven } from '../accounts';
import { findGroupByHandle, type Group, lockGroup, regroup } from '../groups';
import { INVITE_MAIL, newLink } from './mail';
import { type JoinInvite, joinInviteGroups, joinInvites, labelOf } from './model';
import { readAddresses } from './pasted-addresses';
import { groupsOf, isOpen } from './queries';

const USUAL_DAYS = 7;

interface Terms {
  /** Their handles. */
  groups?: string[];
  days?: number;
}

async function lockGroups(tx: Tx, handles: string[] = []): Promise<Group[]> {
  const found = new Map<number, Group>();
  for (const handle of handles) {
    const group = await findGroupByHandle(tx, handle);
    if (!group) throw invalid('groups', 'error.invite.no_group', { handle });
    found.set(group.id, await lockGroup(tx, group.id));
  }
  return [...found.values()];
}

type Details = Pick<JoinInvite, 'inviterId' | 'email' | 'byMail' | 'note' | 'maxUses'> & {
  groups: Group[];
  days?: number;
};

async function create(
  site: Site,
  tx: Tx,
  { groups, days = USUAL_DAYS, ...details }: Details,
): Promise<{ id: number; link: string }> {
  const { link, codeHash } = newLink(site);
  const { email, inviterId, byMail } = details;
  const expiresAt = site.clock() + days * DAY;
  const invite = await tx.insert(joinInvites, {
    ...details,
    emailKey: email && emailKey(email),
    codeHash,
    days,
    expiresAt,
  });
  const rows = groups.map(({ id }) => ({ inviteId: invite.id, groupId: id }));
  await insertAll(tx, joinInviteGroups, rows, { skipDuplicates: true });
  if (byMail) await site.jobs.enqueue(tx, INVITE_MAIL, { inviteId: invite.id });
  const detail = [...new Set(groups.map(({ name }) => name))].join(', ');
  await audit(site, tx, inviterId, email ? 'users.invite_sent' : 'users.invite_link_made', {
    label: labelOf(invite),
    detail,
  });
  return { id: invite.id, link };
}

/** Ends the address's earlier invitation. If that was open, it gives its groups, so that a second one takes nothing away. */
async function takeOver(site: Site, tx: Tx, email: string): Promise<Group[]> {
  const earlier = await tx.lock(joinInvites, { emailKey: emailKey(email) });
  if (!earlier) return [];
  const groups = (await isOpen(site, tx, earlier)) ? (await groupsOf(tx, [earlier.id]))(earlier.id) : [];
  await tx.delete(joinInvites, { id: earlier.id });
  return groups;
}

type Outcome = Reply<'POST admin/join-invites'>;

export function inviteAddresses(site: Site, admin: Member, pasted: string, terms: Terms): Promise<Outcome> {
  const { addresses, unreadable } = readAddresses(pasted);
  if (addresses.length === 0) throw invalid('pasted', 'error.invite.no_address');
  const byMail = canSendMail(site);
  return site.db.write(async (tx) => {
    await tx.lockName('join invites');
    const groups = await lockGroups(tx, terms.groups);
    const outcome: Outcome = { invited: [], members: [], other_domains: [], unreadable };
    const userIds: number[] = [];
    for (const email of addresses) {
      const owner = await findUserByEmail(tx, email);
      // Anyone could have signed up with an address that is not proved, so its owner is invited all the same.
      // So is an imported member who has no way to log in yet.
      if (owner && !(await isUnproven(tx, owner)) && !(await awaitsOwner(tx, owner))) {
        userIds.push(owner.id);
        outcome.members.push(email);
      } else if (!hasAllowedDomain(emailKey(email), site.settings.current.login.allow_email_domains)) {
        outcome.other_domains.push(email);
      } else {
        const details = { inviterId: admin.id, email, byMail, note: '', maxUses: 1, days: terms.days };
        const { link } = await create(site, tx, {
          ...details,
          groups: [...groups, ...(await takeOver(site, tx, email))],
        });
        outcome.invited.push({ e_mail: email, link: byMail ? null : link });
      }
    }
    for (const group of groups) await regroup(site, tx, admin, group, { userIds, isMember: true });
    return outcome;
  });
}

export function makeLink(
  site: Site,
  admin: Member,
  { groups, ...terms }: Terms & Pick<JoinInvite, 'note' | 'maxUses'>,
): Promise<{ id: number; link: string }> {
  return site.db.write(async (tx) =>
    create(site, tx, {
      ...terms,
      inviterId: admin.id,
      email: null,
      byMail: false,
      groups: await lockGroups(tx, groups),
    }),
  );
}

async function lockInvite(tx: Tx, id: number): Promise<JoinInvite> {
  const invite = await tx.lock(joinInvites, { id: Math.min(id, MAX_KEY) });
  if (!invite) throw new Refusal('error.invite.not_found');
  return invite;
}

/** Whoever renews it becomes its inviter. It returns the link, unless that goes by mail. */
export function renewInvite(site: Site, admin: Member, id: number, wantsMail: boolean): Promise<string | null> {
  return site.db.write(async (tx) => {
    const invite = await lockInvite(tx, id);
    if (invite.uses >= invite.maxUses)
      throw new Refusal('error.invite.lapsed', { message: { key: 'error.invite.used_up' } });
    const byMail = wantsMail && invite.email !== null;
    if (byMail && !canSendMail(site)) throw new Refusal('error.email.not_configured');
    const { link, codeHash } = newLink(site);
    await tx.update(
      joinInvites,
      { id },
      { codeHash, byMail, inviterId: admin.id, expiresAt: site.clock() + invite.days * DAY },
    );
    if (byMail) await site.jobs.enqueue(tx, INVITE_MAIL, { inviteId: id });
    await audit(site, tx, admin.id, byMail ? 'users.invite_resent' : 'users.invite_link_renewed', {
      label: labelOf(invite),
    });
    return byMail ? null : link;
  });
}

export function revokeInvite(site: Site, admin: Member, id: number): Promise<void> {
  return site.db.write(async (tx) => {
    const label = labelOf(await lockInvite(tx, id));
    await tx.delete(joinInvites, { id });
    await audit(site, tx, admin.id, 'users.invite_revoked', { label });
  });
}
