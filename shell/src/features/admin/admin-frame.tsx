import { useTranslate, useUser } from '@askloom/sdk/ui';
import { ArrowLeft, Award, Gauge, KeyRound, Mail, PenLine, Plug, Puzzle, ScrollText, Search } from 'lucide-react';
import { Settings, ShieldCheck, Timer, UserPen, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Frame } from '../frame/frames';
import { NavLink, NavList } from '../frame/side-nav';
import { pluginsApi } from './plugins/plugins-api';

const SETTINGS = {
  general: Settings,
  smtp: Mail,
  write: PenLine,
  seo: Search,
  login: KeyRound,
  'settings-users': UserPen,
  limits: Timer,
  privileges: ShieldCheck,
};

function AdminNav(): ReactNode {
  const t = useTranslate();
  const { data: plugins = [] } = pluginsApi.usePluginsQuery({ have_config: true }, { skip: !useUser()?.is_admin });
  return (
    <NavList aria-label={t('nav.admin')}>
      <NavLink to="/questions" icon={ArrowLeft} label={t('admin.back')} />
      <NavLink to="/admin" icon={Gauge} label={t('admin.dashboard.title')} covers={/^\/admin\/dashboard$/} />
      <NavLink to="/admin/users" icon={Users} label={t('admin.users.title')} />
      <NavLink to="/admin/badges" icon={Award} label={t('badges.title')} />
      <NavLink to="/admin/audit" icon={ScrollText} label={t('admin.audit.title')} />
      <NavLink
        to="/admin/installed-plugins"
        icon={Plug}
        label={t('admin.plugins.title')}
        covers={/^\/admin\/installed-plugins\//}
      />
      <p>{t('admin.settings')}</p>
      {Object.entries(SETTINGS).map(([page, icon]) => (
        <NavLink key={page} to={`/admin/${page}`} icon={icon} label={t(`admin.${page}.title`)} />
      ))}
      {plugins.length > 0 && <p>{t('admin.plugins.settings')}</p>}
      {plugins.map(({ slug_name: slug, name }) => (
        <NavLink key={slug} to={`/admin/${slug}`} icon={Puzzle} label={name} />
      ))}
    </NavList>
  );
}

export function AdminFrame(): ReactNode {
  return <Frame navigation={<AdminNav />} />;
}
