import { useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { ClipboardCheck, Settings, UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../../runtime/paths';
import { useNotificationStatus } from '../../shared/notifications/status';
import { Count, shortCount } from '../../ui/count';
import { NavLink } from './nav-list';

const Rule = styled.hr`
  margin: var(--space-2) var(--space-3);
  border: 0;
  border-block-start: 1px solid var(--border);
`;

/** The links of the side navigation that no visitor has. `children` are those to plugins' pages for staff. */
export function MemberNav({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const status = useNotificationStatus();
  const { has_groups: hasGroups } = useSiteInfo();
  return (
    <>
      {hasGroups && user?.status === 'normal' && (
        <NavLink to={PATHS.groups} icon={UsersRound} label={t('nav.groups')} covers={/^\/groups\//} />
      )}
      {(status?.can_revision || user?.is_admin) && <Rule />}
      {status?.can_revision && (
        <NavLink to={PATHS.review} icon={ClipboardCheck} label={t('review.title')}>
          {status.revision > 0 && <Count>{shortCount(status.revision)}</Count>}
        </NavLink>
      )}
      {children}
      {user?.is_admin && <NavLink to="/admin" icon={Settings} label={t('nav.admin')} />}
    </>
  );
}
