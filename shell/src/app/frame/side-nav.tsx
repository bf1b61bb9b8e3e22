import { Link, useAddress, useTranslate, useUser } from '@askloom/sdk/ui';
import { Award, ClipboardCheck, MessagesSquare, Puzzle, Settings, Tags, Users, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../../runtime/paths';
import { usePageRedirect } from '../../plugins/use-page-redirect';
import { Slot, useRemotes } from '../../plugins/slot';
import { Count, shortCount } from '../../ui/count';
import { useNotificationStatus } from '../../shared/notifications/status';

export const NavList = styled.nav`
  display: flex;
  flex-direction: column;
  gap: 2px;

  a {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 7px var(--space-3);
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  a:hover {
    background: var(--surface-sunken);
    text-decoration: none;
  }
  a[aria-current='page'] {
    background: var(--primary-soft);
    color: var(--link);
    font-weight: 600;
  }
  > p {
    padding: var(--space-4) var(--space-3) var(--space-1);
    font-size: var(--text-small);
    font-weight: 600;
  }
`;

interface NavLinkProps {
  to: string;
  icon: LucideIcon;
  label: string;
  /** The pages for which it is marked, if more than its own. */
  covers?: RegExp;
  /** How much waits there. */
  count?: number;
}

export function NavLink({ to, icon: Icon, label, covers, count = 0 }: NavLinkProps): ReactNode {
  const { path } = useAddress();
  return (
    <Link to={to} aria-current={path === to || covers?.test(path) ? 'page' : undefined}>
      <Icon size={18} aria-hidden />
      {label}
      {count > 0 && <Count>{shortCount(count)}</Count>}
    </Link>
  );
}

export function SiteNav(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const notificationStatus = useNotificationStatus();
  const redirectFor = usePageRedirect();
  const pages = useRemotes()
    .flatMap((remote) => remote.pages)
    .filter((page) => page.menu && !redirectFor(page));
  return (
    <NavList aria-label={t('nav.label')}>
      <NavLink
        to="/questions"
        icon={MessagesSquare}
        label={t('questions.title')}
        covers={/^\/($|questions\/|posts\/)/}
      />
      <NavLink to="/tags" icon={Tags} label={t('tags.title')} covers={/^\/tags\//} />
      <NavLink to="/users" icon={Users} label={t('people.title')} covers={/^\/users\/(?!settings|notifications)/} />
      <NavLink to={PATHS.badges} icon={Award} label={t('badges.title')} covers={/^\/badges\//} />
      {pages.map(({ path, title }) => (
        <NavLink key={path} to={path} icon={Puzzle} label={title} covers={new RegExp(`^${path}/`)} />
      ))}
      <Slot name="side-nav" />
      {notificationStatus?.can_revision && (
        <NavLink
          to={PATHS.review}
          icon={ClipboardCheck}
          label={t('review.title')}
          count={notificationStatus.revision}
        />
      )}
      {user?.is_admin && <NavLink to="/admin" icon={Settings} label={t('nav.admin')} />}
    </NavList>
  );
}
