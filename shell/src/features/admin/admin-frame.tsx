import { useTranslate, useUser } from '@askloom/sdk/ui';
import { Archive, ArrowLeft, Award, Code, Gauge, KeyRound, Languages, Mail, MessageSquareText } from 'lucide-react';
import { MessagesSquare, Palette, PenLine, Plug, Puzzle, Scale, ScrollText, Search, Settings } from 'lucide-react';
import { Shapes, ShieldCheck, Timer, UserPen, Users, Wrench } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { PATHS } from '../../app/paths';
import { Frame } from '../frame/frames';
import { NavLink, NavList } from '../frame/side-nav';
import { pluginsApi } from './plugins/plugins-api';

const GROUPS = {
  contents: { questions: MessagesSquare, answers: MessageSquareText, users: Users, badges: Award, audit: ScrollText },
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
    'settings-users': UserPen,
    privileges: ShieldCheck,
    limits: Timer,
    maintenance: Wrench,
    backups: Archive,
  },
};

function AdminNav(): ReactNode {
  const t = useTranslate();
  const { data: plugins = [] } = pluginsApi.usePluginsQuery({ have_config: true }, { skip: !useUser()?.is_admin });
  return (
    <NavList aria-label={t('nav.admin')}>
      <NavLink to="/questions" icon={ArrowLeft} label={t('admin.back')} />
      <NavLink to="/admin" icon={Gauge} label={t('admin.dashboard.title')} covers={/^\/admin\/dashboard$/} />
      {Object.entries(GROUPS).map(([group, pages]) => (
        <Fragment key={group}>
          <p>{t(`admin.${group}`)}</p>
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

export function AdminFrame(): ReactNode {
  return <Frame navigation={<AdminNav />} />;
}
