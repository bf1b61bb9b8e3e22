import { profilePath } from '@askloom/sdk/contract';
import { Avatar, formatCount, Menu, useNavigate } from '@askloom/sdk/ui';
import type { useUser } from '@askloom/sdk/ui';
import { useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';
import { NotificationLinks } from './notification-links';
import { useLocale } from '../../ui/time';

/** A member's end of the top bar. */
export function MemberBar({ user }: { user: NonNullable<ReturnType<typeof useUser>> }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const locale = useLocale();
  const { user_center: center } = useSiteInfo();

  const items = [
    { label: t('nav.profile'), onSelect: () => navigate(profilePath(user.username)) },
    { label: t('profile.tab.bookmarks'), onSelect: () => navigate(`${profilePath(user.username)}/bookmarks`) },
    { label: t('plugin_settings.title'), onSelect: () => navigate(PATHS.settings) },
    ...(center.agent_info?.control_center ?? []).map(({ label, url }) => ({
      label,
      onSelect: () => location.assign(url),
    })),
    ...(user.is_admin ? [{ label: t('nav.admin'), onSelect: () => navigate('/admin') }] : []),
    { label: t('auth.log_out'), onSelect: () => navigate(PATHS.logout) },
  ];
  return (
    <>
      {user.status === 'normal' && <NotificationLinks key={user.id} />}
      <Menu label={t('nav.account', { name: user.display_name, shown: formatCount(user.rank, locale) })} items={items}>
        <Avatar user={user} size={28} />
        <span data-roomy title={t('post.reputation')}>
          {formatCount(user.rank, locale)}
        </span>
      </Menu>
    </>
  );
}
