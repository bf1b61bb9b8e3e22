import { useAddress, useTranslate, useUser } from '@askloom/sdk/ui';
import { ArrowLeft, ChevronDown, Gauge, Plug, Puzzle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { styled } from 'styled-components';
import { pluginsApi } from '../../../pages/admin/plugins/plugins-api';
import { PATHS } from '../../../runtime/paths';
import { NavLink, NavList } from '../nav-list';
import { SECTIONS } from './sections';
import { SettingSearch } from './setting-search';

const List = styled(NavList)`
  > a:first-child svg:dir(rtl) {
    scale: -1 1;
  }
  summary {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    padding: 7px var(--space-3);
    border-radius: var(--radius);
    font-weight: 600;
    cursor: pointer;
  }
  summary:hover {
    background: var(--surface-sunken);
  }
  summary svg {
    color: var(--text-muted);
  }
  [open] > summary svg {
    rotate: 180deg;
  }
  details[open] {
    padding-block-end: var(--space-2);
  }
`;

/** It opens when the admin comes to one of its pages, and closes when they leave. */
function Section({
  title,
  isCurrent,
  children,
}: {
  title: string;
  isCurrent: boolean;
  children: ReactNode;
}): ReactNode {
  const [wasCurrent, setWasCurrent] = useState(isCurrent);
  const [isOpen, setOpen] = useState(isCurrent);
  if (isCurrent !== wasCurrent) {
    setWasCurrent(isCurrent);
    setOpen(isCurrent);
  }
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title}
        <ChevronDown size={16} aria-hidden />
      </summary>
      {children}
    </details>
  );
}

export function AdminNav(): ReactNode {
  const t = useTranslate();
  const { data: configurable = [] } = pluginsApi.usePluginsQuery({ have_config: true }, { skip: !useUser()?.is_admin });
  const [, , current = 'dashboard'] = useAddress().path.split('/');
  const isOwnPage = current === 'dashboard' || Object.values(SECTIONS).some((pages) => Object.hasOwn(pages, current));
  // The Plugins page leads to the others, which would make this list longer with each one that is bundled.
  const plugins = configurable.filter(({ slug_name: slug, enabled }) => enabled || slug === current);

  return (
    <List data-part="side-nav" aria-label={t('nav.admin')}>
      <NavLink to="/questions" icon={ArrowLeft} label={t('admin.back')} />
      <SettingSearch>
        <NavLink to="/admin" icon={Gauge} label={t('admin.dashboard.title')} covers={/^\/admin\/dashboard$/} />
        {Object.entries(SECTIONS).map(([section, pages]) => (
          <Section key={section} title={t(`admin.sections.${section}`)} isCurrent={Object.hasOwn(pages, current)}>
            {Object.entries(pages).map(([page, icon]) => (
              <NavLink
                key={page}
                to={`/admin/${page}`}
                icon={icon}
                label={t(`admin.${page}.title`)}
                covers={new RegExp(`^/admin/${page}/`)}
              />
            ))}
          </Section>
        ))}
        <Section title={t('admin.plugins.title')} isCurrent={!isOwnPage}>
          <NavLink
            to={PATHS.plugins}
            icon={Plug}
            label={t('admin.sections.all_plugins')}
            covers={/^\/admin\/installed-plugins\//}
          />
          {plugins.map(({ slug_name: slug, name }) => (
            <NavLink key={slug} to={`/admin/${slug}`} icon={Puzzle} label={name} />
          ))}
        </Section>
      </SettingSearch>
    </List>
  );
}
