import type { ManagedUser } from '@askloom/sdk/contract';
import { isFailure, Menu, useNotices, useSiteInfo, useTranslate, useUser, type MenuItem } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { useWithRecentLogin } from '../../../shared/account/log-in-again';
import { useDownloadArchive } from '../../../shared/account/download-archive';
import { adminApi } from '../admin-api';
import { PasswordDialog, ProfileDialog, SuspendDialog } from './account-dialogs';
import { EraseDialog } from './erase-dialog';
import { MergeDialog } from './merge-dialog';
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
  const [resetFactors] = adminApi.useResetFactorsMutation();
  const [endLogins] = adminApi.useEndLoginsMutation();
  const withRecentLogin = useWithRecentLogin();
  const [archiveLink] = adminApi.useUserArchiveMutation();
  const download = useDownloadArchive();
  const center = useSiteInfo().user_center.agent_info;
  const self = useUser();
  const name = user.display_name;
  if (user.user_id === self?.id || user.is_erased || (user.is_bot && user.status === 'deleted')) return null;

  const change = async (status: 'normal' | 'inactive' | 'suspended'): Promise<void> => {
    if (status === 'suspended') return onOpen(SuspendDialog);
    const text = (part: string): string => t(`admin.users.${status}.${part}`, { name });
    if (
      status !== 'normal' &&
      !(await ask({ title: text('title'), message: text('message'), action: text('action'), destructive: true }))
    )
      return;
    const { error } = await setStatus({ user_id: user.user_id, status });
    if (!error) toast(text('done'));
  };

  const confirmed = (kind: 'factors' | 'logins', act: () => Promise<unknown>): MenuItem => {
    const text = (part: string): string => t(`admin.users.${kind}.${part}`, { name });
    const run = async (): Promise<void> => {
      if (!(await ask({ title: text('action'), message: text('message'), action: text('action'), destructive: true })))
        return;
      if ((await withRecentLogin(act)) !== undefined) toast(text('done'));
    };
    // A failed call has been shown already.
    return {
      label: text('action'),
      onSelect: () => void run().catch((error) => isFailure(error) || reportError(error)),
    };
  };

  const statusItems: MenuItem[] = [
    ...NEXT_STATUSES[user.status].map((status) => ({
      label: t(`admin.users.${status}.action`),
      onSelect: () => void change(status),
    })),
    { label: t('admin.users.deleted.action'), onSelect: () => onOpen(DeleteDialog), destructive: true },
  ];
  const items: MenuItem[] = [
    { label: t('admin.users.profile.action'), onSelect: () => onOpen(ProfileDialog) },
    ...(center?.enabled_original_user_system === false
      ? []
      : [{ label: t('admin.users.password.action'), onSelect: () => onOpen(PasswordDialog) }]),
    ...(user.has_second_factor ? [confirmed('factors', () => resetFactors({ user_id: user.user_id }).unwrap())] : []),
    confirmed('logins', () => endLogins({ user_id: user.user_id }).unwrap()),
    ...(user.status === 'inactive'
      ? [{ label: t('admin.users.link.action'), onSelect: () => onOpen(ActivationDialog) }]
      : []),
    ...(center?.user_role_agent_enabled
      ? []
      : [{ label: t('admin.users.role.action'), onSelect: () => onOpen(RoleDialog) }]),
    { label: t('admin.users.merge.action'), onSelect: () => onOpen(MergeDialog) },
    ...(center?.user_status_agent_enabled ? [] : statusItems),
  ];
  const dataItems: MenuItem[] = [
    {
      label: t('admin.users.archive'),
      onSelect: () => void download(() => archiveLink({ user_id: user.user_id }).unwrap()),
    },
    { label: t('admin.users.erase.action'), onSelect: () => onOpen(EraseDialog), destructive: true },
  ];
  const accountItems = user.is_bot ? statusItems : items;
  return (
    <Menu
      label={t('admin.users.actions', { name })}
      items={[...(user.status === 'deleted' ? [] : accountItems), ...(user.is_bot ? [] : dataItems)]}
    >
      <Ellipsis size={18} aria-hidden />
    </Menu>
  );
}
