import type { ManagedUser } from '@askloom/sdk/contract';
import { Menu, useNotices, useSiteInfo, useTranslate, type MenuItem } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { adminApi } from '../admin-api';
import { ActivationDialog, DeleteDialog, RoleDialog, type UserDialogProps } from './user-dialogs';

const NEXT_STATUSES = {
  normal: ['inactive', 'suspended'],
  inactive: ['normal', 'suspended'],
  suspended: ['normal'],
  deleted: [],
} as const;

export function UserMenu({
  user,
  onOpen,
}: {
  user: ManagedUser;
  onOpen: (dialog: ComponentType<UserDialogProps>) => void;
}): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [setStatus] = adminApi.useSetStatusMutation();
  const center = useSiteInfo().user_center.agent_info;
  const name = user.display_name;

  const change = async (status: 'normal' | 'inactive' | 'suspended'): Promise<void> => {
    const text = (part: string): string => t(`admin.users.${status}.${part}`, { name });
    if (
      status !== 'normal' &&
      !(await ask({ title: text('title'), message: text('message'), action: text('action'), destructive: true }))
    )
      return;
    const { error } = await setStatus({ user_id: user.user_id, status });
    if (!error) toast(text('done'));
  };

  const statusItems: MenuItem[] = [
    ...NEXT_STATUSES[user.status].map((status) => ({
      label: t(`admin.users.${status}.action`),
      onSelect: () => void change(status),
    })),
    { label: t('admin.users.deleted.action'), onSelect: () => onOpen(DeleteDialog), destructive: true },
  ];
  const items: MenuItem[] = [
    ...(user.status === 'inactive'
      ? [{ label: t('admin.users.link.action'), onSelect: () => onOpen(ActivationDialog) }]
      : []),
    ...(center?.user_role_agent_enabled
      ? []
      : [{ label: t('admin.users.role.action'), onSelect: () => onOpen(RoleDialog) }]),
    ...(center?.user_status_agent_enabled ? [] : statusItems),
  ];
  if (items.length === 0) return null;
  return (
    <Menu label={t('admin.users.actions', { name })} items={items}>
      <Ellipsis size={18} aria-hidden />
    </Menu>
  );
}
