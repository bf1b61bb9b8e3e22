import { formatCount, Muted, useTranslate, VisuallyHidden } from '@askloom/sdk/ui';
import { Check, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Loaded } from '../../ui/loaded';
import { useLocale } from '../../ui/time';
import { SidebarBox } from '../../shared/questions/sidebar-box';
import { peopleApi } from './people-api';

const Ladder = styled.ul`
  display: grid;
  gap: 6px;
  margin: 0;
  padding: 0;
  list-style: none;

  li {
    position: relative;
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: baseline;
    gap: var(--space-2);
    color: var(--text-muted);
  }
  svg {
    translate: 0 2px;
  }
  li[data-held='true'] {
    color: var(--text);

    svg {
      color: var(--success);
    }
  }
`;

/** What the viewer's reputation lets them do, and what comes next. */
export function PrivilegesBox(): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  return (
    <SidebarBox title={t('profile.privileges')}>
      <Loaded query={peopleApi.usePrivilegeListQuery(undefined, { refetchOnMountOrArgChange: true })} part>
        {(privileges) => (
          <Ladder>
            {privileges.map(({ action, label, rank, held }) => (
              <li key={action} data-held={held}>
                {held ? <Check size={14} aria-hidden /> : <Lock size={14} aria-hidden />}
                <span>
                  {label}
                  <VisuallyHidden>{t(held ? 'profile.held' : 'profile.not_held')}</VisuallyHidden>
                </span>
                <Muted>{formatCount(rank, locale)}</Muted>
              </li>
            ))}
          </Ladder>
        )}
      </Loaded>
    </SidebarBox>
  );
}
