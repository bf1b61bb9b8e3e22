import { useAddress, useTranslate, useUser } from '@askloom/sdk/ui';
import {
  Archive,
  ArrowLeft,
  Award,
  Code,
  FileUp,
  Gauge,
  KeyRound,
  LockKeyhole,
  Languages,
  Mail,
  MailPlus,
  MessageSquareText,
} from 'lucide-react';
import { MessagesSquare, Palette, PenLine, Plug, Puzzle, Scale, ScrollText, Search, Settings } from 'lucide-react';
import { Shapes, ShieldCheck, Timer, UserPen, Users, UsersRound, Wrench, LayoutGrid } from 'lucide-react';
import { Fragment, useEffect, useRef, type ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';
import { Frame, type Framed } from './frames';
import { NavLink, NavList } from './nav-list';
import { SiteNav } from './side-nav';
import { pluginsApi } from '../../pages/admin/plugins/plugins-api';

const SECTIONS = {
  contents: { questions: MessagesSquare, answers: MessageSquareText, spaces: LayoutGrid, audit: ScrollText },
  users: { users: Users, groups: UsersRound, invitations: MailPlus },
  badges: { badges: Award },
  customize: { themes: Palette, 'css-html': Code },
  settings: {
    general: Settings,
    interface: Languages,
    branding: Shapes,
    smtp: Mail,
    legal: Scale,
    write: PenLine,
    seo: Search,
    login: KeyRound,
    security: LockKeyhole,
    'settings-users': UserPen,
    privileges: ShieldCheck,
    limits: Timer,
    maintenance: Wrench,
    backups: Archive,
    import: FileUp,
  },
};

/** Enough to show that the list goes on. */
const ROOM_PX = 24;

function AdminNav(): ReactNode {
  const t = useTranslate();
  const { data: configurable = [] } = pluginsApi.usePluginsQuery({ have_config: true }, { skip: !useUser()?.is_admin });
  const { path } = useAddress();
  const list = useRef<HTMLElement>(null);
  // The Plugins page leads to the others, which would make this list longer with each one that is bundled.
  const plugins = configurable.filter(({ slug_name: slug, enabled }) => enabled || path === `/admin/${slug}`);

  // The list is taller than most screens. `scrollIntoView` would also move where the Tab key starts.
  useEffect(() => {
    const box = list.current?.parentElement;
    const current = box?.querySelector('[aria-current=page]');
    if (box && current)
      box.scrollTop += Math.max(
        0,
        current.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom + ROOM_PX,
      );
  }, [path, plugins.length]);

  return (
    <NavList data-part="side-nav" ref={list} aria-label={t('nav.admin')}>
      <NavLink to="/questions" icon={ArrowLeft} label={t('admin.back')} />
      <NavLink to="/admin" icon={Gauge} label={t('admin.dashboard.title')} covers={/^\/admin\/dashboard$/} />
      {Object.entries(SECTIONS).map(([section, pages]) => (
        <Fragment key={section}>
          <p>{t(`admin.sections.${section}`)}</p>
          {Object.entries(pages).map(([page, icon]) => (
            <NavLink
              key={page}
              to={`/admin/${page}`}
              icon={icon}
              label={t(`admin.${page}.title`)}
              covers={new RegExp(`^/admin/${page}/`)}
            />
          ))}
        </Fragment>
      ))}
      <p>{t('admin.plugins.settings')}</p>
      <NavLink
        to={PATHS.plugins}
        icon={Plug}
        label={t('admin.plugins.title')}
        covers={/^\/admin\/installed-plugins\//}
      />
      {plugins.map(({ slug_name: slug, name }) => (
        <NavLink key={slug} to={`/admin/${slug}`} icon={Puzzle} label={name} />
      ))}
    </NavList>
  );
}

export function AdminFrame(props: Framed): ReactNode {
  const user = useUser();
  const isRefused = user && !user.is_admin;
  return <Frame navigation={isRefused ? <SiteNav /> : <AdminNav />} {...props} />;
}
