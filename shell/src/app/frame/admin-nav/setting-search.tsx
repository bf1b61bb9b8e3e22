import { Input, Link, Muted, useTranslate, VisuallyHidden } from '@askloom/sdk/ui';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { styled } from 'styled-components';
import { pluginsApi } from '../../../pages/admin/plugins/plugins-api';
import { english } from '../../../runtime/english';
import { findPlaces, type Place, placesOfPage, placesOfPlugin } from './find-settings';
import { SECTIONS } from './sections';
import { settingPath } from './use-focus-on-setting';

const MOST_RESULTS = 12;

/** Their fields are in dialogs, or on pages of their own. */
const LISTS = ['questions', 'answers', 'spaces', 'import', 'users', 'groups', 'invitations', 'badges', 'audit'];

const Box = styled(Input)`
  margin-block: var(--space-1) var(--space-2);
  text-overflow: ellipsis;

  /* A phone would zoom in on a smaller font, and its drawer has more room. */
  @media (hover: hover) {
    font-size: 0.875rem;
  }
`;

const Results = styled.ul`
  margin: 0;
  padding: 0;
  list-style: none;

  && a {
    flex-direction: column;
    align-items: start;
    gap: 0;
    color: var(--text);
    line-height: 1.35;
  }
`;

function useFound(query: string): Place[] {
  const t = useTranslate();
  const { data: plugins = [] } = pluginsApi.usePluginsQuery({ with_settings: true }, { skip: !query });
  if (!query) return [];
  const pages = Object.values(SECTIONS).flatMap((section) => Object.keys(section));
  const places = pages.flatMap((page) => placesOfPage(page, t, english, !LISTS.includes(page)));
  return findPlaces([...places, ...plugins.flatMap(placesOfPlugin)], query).slice(0, MOST_RESULTS);
}

/** A box that finds pages and settings. What it finds takes the place of `children`. */
export function SettingSearch({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslate();
  const [typed, setTyped] = useState('');
  const results = useRef<HTMLUListElement>(null);
  const query = typed.trim();
  const found = useFound(query);

  const handleKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    // Or else the key would go on to press the button of the drawer, which gets the focus as that closes.
    event.preventDefault();
    results.current?.querySelector('a')?.click();
  };
  return (
    <>
      <Box
        type="search"
        value={typed}
        placeholder={t('admin.find.label')}
        aria-label={t('admin.find.label')}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={handleKey}
      />
      <VisuallyHidden role="status">{query && t('admin.find.found', { count: found.length })}</VisuallyHidden>
      {!query && children}
      {query && found.length === 0 && <Muted as="p">{t('admin.find.none')}</Muted>}
      {found.length > 0 && (
        <Results ref={results} onClick={() => setTyped('')}>
          {found.map(({ path, page, setting }, index) => (
            <li key={index}>
              <Link to={setting ? settingPath(path, setting) : path}>
                {setting ?? page}
                {setting && <Muted>{page}</Muted>}
              </Link>
            </li>
          ))}
        </Results>
      )}
    </>
  );
}
