import { spacePath } from '@askloom/sdk/contract';
import { Link, useAddress, useTranslate } from '@askloom/sdk/ui';
import { LayoutGrid } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../../runtime/paths';
import { SpaceName } from '../../shared/spaces/space-mark';
import { spaceMenuApi } from '../../shared/spaces/space-menu';
import { NavLink } from './nav-list';

const SpaceLink = styled(Link)`
  && {
    padding-inline-end: var(--space-1);
    font-size: 0.875rem;
  }
  > svg {
    margin-inline-start: -6px;
  }
  > span {
    flex: 0 0 18px;
    overflow: hidden;
    text-align: center;
    white-space: nowrap;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`;

export function SpaceNav(): ReactNode {
  const t = useTranslate();
  const { path } = useAddress();
  const { data: menu } = spaceMenuApi.useSpaceMenuQuery();
  return (
    <>
      <p>{t('spaces.title')}</p>
      {menu?.list.map((space) => {
        const to = spacePath(space.slug);
        return (
          <SpaceLink key={to} to={to} title={space.name} aria-current={path === to ? 'page' : undefined}>
            <SpaceName space={{ ...space, icon: space.icon || '#' }} />
          </SpaceLink>
        );
      })}
      <NavLink to={PATHS.spaces} icon={LayoutGrid} label={t('spaces.all')} />
    </>
  );
}
