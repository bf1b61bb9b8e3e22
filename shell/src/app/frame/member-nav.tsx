import { useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { ClipboardCheck, Settings, UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';
import { useNotificationStatus } from '../../shared/notifications/status';
import { Count, shortCount } from '../../ui/count';
import { NavLink } from './nav-list';

/** The links of the side navigation that no visitor has. */
export function MemberNav(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const status = useNotificationStatus();
  const { has_groups: hasGroups } = useSiteInfo();
  return (
    <>
      {hasGroups && user?.status === 'normal' && (
        <NavLink to={PATHS.groups} icon={UsersRound} label={t('nav.groups')} covers={/^\/groups\//} />
      )}
      {status?.can_revision && (
        <NavLink to={PATHS.review} icon={ClipboardCheck} label={t('review.title')}>
          {status.revision > 0 && <Count>{shortCount(status.revision)}</Count>}
        </NavLink>
      )}
      {user?.is_admin && <NavLink to="/admin" icon={Settings} label={t('nav.admin')} />}
    </>
  );
}
