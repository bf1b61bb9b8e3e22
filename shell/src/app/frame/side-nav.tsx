import { useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { Award, FileText, MessagesSquare, Puzzle, Tags, Users } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { memberPart } from '../../runtime/lazy-part';
import { PATHS } from '../../runtime/paths';
import { usePageRedirect } from '../../plugins/use-page-redirect';
import { Slot, useRemotes } from '../../plugins/slot';
import { hasSpaceMenu } from '../../shared/spaces/space-menu';
import { NavLink, NavList } from './nav-list';
import { SpaceNav } from './space-nav';

const MemberNav = memberPart(async () => (await import(/* webpackChunkName: "member" */ './member-nav')).MemberNav);

export function SiteNav(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const info = useSiteInfo();
  const redirectFor = usePageRedirect();
  const pages = useRemotes()
    .flatMap((remote) => remote.pages)
    .filter((page) => page.menu && !redirectFor(page));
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
      {pages.map(({ path, title }) => (
        <NavLink key={path} to={path} icon={Puzzle} label={title} covers={new RegExp(`^${path}/`)} />
      ))}
      {user && (
        <Suspense>
          <MemberNav />
        </Suspense>
      )}
      <Slot name="side-nav" />
      {hasSpaceMenu(info, user) && <SpaceNav />}
    </NavList>
  );
}
