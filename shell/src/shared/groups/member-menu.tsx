import type { GroupBrief, GroupMember } from '@askloom/sdk/contract';
import { Menu, type MenuItem, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { type MemberChanges, useChangeMembers } from './use-change-members';

/** What an owner or an admin can do about one member of a group. */
export function MemberMenu({ group, member }: { group: GroupBrief; member: GroupMember }): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const change = useChangeMembers(group.id);
  const isAdmin = useUser()?.is_admin;
  const names = { name: member.display_name, group: group.name };

  // The shell has shown any failure.
  const send = (changes: MemberChanges): void =>
    void change(changes).then(
      () => toast(t('admin.saved')),
      () => undefined,
    );
  const remove = async (): Promise<void> => {
    const message = t(member.through.length > 1 ? 'groups.remove.stays' : 'groups.remove.message');
    const question = { title: t('groups.remove.title', names), message, action: t('groups.remove.action') };
    if (await ask({ ...question, destructive: true })) send({ remove: [member.id] });
  };

  const items: MenuItem[] = [];
  if (isAdmin)
    items.push({
      label: t(member.is_owner ? 'groups.unmake_owner' : 'groups.make_owner'),
      onSelect: () => send({ [member.is_owner ? 'remove_owners' : 'add_owners']: [member.id] }),
    });
  // Only an admin may remove an owner.
  if (member.through.includes('added') && (isAdmin || !member.is_owner))
    items.push({ label: t('groups.remove.action'), onSelect: () => void remove(), destructive: true });
  if (items.length === 0) return null;
  return (
    <Menu label={t('admin.users.actions', names)} items={items}>
      <Ellipsis size={18} aria-hidden />
    </Menu>
  );
}
