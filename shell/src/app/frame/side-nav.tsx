import { useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { Award, FileText, MessagesSquare, Tags, Users } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { memberPart } from '../../runtime/lazy-part';
import { PATHS } from '../../runtime/paths';
import { usePageRedirect } from '../../plugins/use-page-redirect';
import { Slot, useRemotes } from '../../plugins/slot';
import { hasSpaceMenu } from '../../shared/spaces/space-menu';
import { NavLink, NavList } from './nav-list';
import { SpaceNav } from './space-nav';

const MemberNav = memberPart(async () => (await import(/* webpackChunkName: "member" */ './member-nav')).MemberNav);

/** A plug, for a plugin's page that names no icon. */
const PAGE_ICON = 'M9 2v5M15 2v5M6 7h12v5a6 6 0 0 1-12 0zM12 18v4';

export function SiteNav(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const info = useSiteInfo();
  const redirectFor = usePageRedirect();
  const pages = useRemotes()
    .flatMap((remote) => remote.pages)
    .filter((page) => page.menu && !redirectFor(page));
  const linksTo = (areForStaff: boolean): ReactNode =>
    pages
      .filter(({ access }) => (access === 'staff' || access === 'admin') === areForStaff)
      .map(({ path, title, icon = PAGE_ICON }) => (
        <NavLink key={path} to={path} icon={icon} label={title} covers={new RegExp(`^${path}/`)} />
      ));
  return (
    <NavList data-part="side-nav" aria-label={t('nav.label')}>
      <NavLink
        to="/questions"
        icon={MessagesSquare}
        label={t('questions.title')}
        covers={/^\/($|questions\/|posts\/)/}
      />
      {info.has_articles && (
        <NavLink to={PATHS.articles} icon={FileText} label={t('articles.title')} covers={/^\/articles\//} />
      )}
      <NavLink to="/tags" icon={Tags} label={t('tags.title')} covers={/^\/tags\//} />
      <NavLink to="/users" icon={Users} label={t('people.title')} covers={/^\/users\/(?!settings|notifications)/} />
      <NavLink to={PATHS.badges} icon={Award} label={t('badges.title')} covers={/^\/badges\//} />
      {linksTo(false)}
      {user && (
        <Suspense>
          <MemberNav>{linksTo(true)}</MemberNav>
        </Suspense>
      )}
      <Slot name="side-nav" />
      {hasSpaceMenu(info, user) && <SpaceNav />}
    </NavList>
  );
}
