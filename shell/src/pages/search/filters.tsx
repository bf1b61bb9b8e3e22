import { MAX_QUERY_TAGS, type QueryPart, type SearchHit, tagSlugOf } from '@askloom/sdk/contract';
import { Menu, type MenuItem, PHONE, Row, Stack, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type ReactNode, Suspense, useRef, useState } from 'react';
import { styled } from 'styled-components';
import { lazyPart } from '../../runtime/lazy-part';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { ChosenFilters } from './chosen-filters';
import { PRESETS } from './presets';
import { searchApi, type SearchInput } from './search-api';
import { useQueryParts } from './use-query-parts';

const FilterDialog = lazyPart(async () => (await import('./filter-dialogs')).FilterDialog);

type DialogType = ComponentProps<typeof FilterDialog>['type'];

const MOST_OFFERED = 8;

const Menus = styled(Row)`
  position: relative;

  [aria-haspopup] {
    gap: var(--space-1);
    padding-inline: var(--space-2);
    border-color: var(--border);
    font-size: var(--text-small);
  }
  [role='menu'] {
    display: grid;
    inset-inline: 0 auto;
    inline-size: max-content;
    max-inline-size: 20rem;
  }
  [role='menuitem'] {
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  ${PHONE} {
    > div {
      position: static;
    }
    [role='menu'] {
      inline-size: 100%;
      max-inline-size: none;
    }
  }
`;

/** The tags of the results on show, the commonest first. */
function tagsAmong(hits: SearchHit[]): string[] {
  const counts = new Map<string, number>();
  for (const { slug_name: slug } of hits.flatMap(({ object }) => object.tags))
    counts.set(slug, (counts.get(slug) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([slug]) => slug);
}

/** Menus that write operators into the query, and the operators that it has. */
export function Filters({ input }: { input: SearchInput }): ReactNode {
  const t = useTranslate();
  const query = useQueryParts(input.q);
  const { chosen, choose, isField } = query;
  const [dialog, setDialog] = useState<DialogType>();
  const menus = useRef<HTMLDivElement>(null);
  const { list: hits = [], terms } = searchApi.useSearchQuery(input, { skip: !input.q }).currentData ?? {};
  const { data: allSpaces = [] } = spacesApi.useSpacesQuery(undefined, { skip: !useSiteInfo().has_spaces });

  const replacedBy: Record<DialogType | 'answers', QueryPart[]> = {
    space: chosen('space'),
    tag: chosen('tag').slice(MAX_QUERY_TAGS - 1),
    date: [...chosen('created'), ...chosen('updated')],
    answers: [...chosen('answered'), ...chosen('answers'), ...chosen('hasaccepted')],
  };
  const item = (menu: keyof typeof replacedBy, label: string, operator: string): MenuItem => ({
    label,
    onSelect: () => choose(operator, replacedBy[menu]),
  });
  const presets = (menu: keyof typeof PRESETS): MenuItem[] =>
    Object.entries(PRESETS[menu]).map(([name, operator]) => item(menu, t(`search.presets.${name}`), operator));
  const other = (type: DialogType): MenuItem => ({
    label: t(`search.filters.other_${type}`),
    onSelect: () => setDialog(type),
  });

  const spaces = allSpaces.filter((space) => !space.is_deleted);
  const tags = tagsAmong(hits).filter((slug) => !chosen('tag').some(({ typed }) => tagSlugOf(typed) === `[${slug}]`));
  const offered = {
    space: spaces.length > 1 && [
      ...spaces.slice(0, MOST_OFFERED).map(({ name, slug }) => item('space', name, `space:${slug}`)),
      ...(spaces.length > MOST_OFFERED ? [other('space')] : []),
    ],
    tag: [...tags.slice(0, MOST_OFFERED).map((slug) => item('tag', slug, `[${slug}]`)), other('tag')],
    date: !isField('created') && [...presets('date'), other('date')],
    answers: !isField('answered') && presets('answers'),
  };

  return (
    <Stack $gap={2} role="group" aria-label={t('search.filters.label')} data-part="filters">
      <Menus ref={menus}>
        {Object.entries(offered).map(
          ([name, items]) =>
            items && (
              <Menu key={name} label={t(`search.filters.by_${name}`)} items={items}>
                {t(`search.filters.${name}`)}
                <ChevronDown size={14} aria-hidden />
              </Menu>
            ),
        )}
      </Menus>
      <ChosenFilters
        terms={terms}
        q={input.q}
        query={query}
        spaces={spaces}
        onRemove={() => menus.current?.querySelector('button')?.focus()}
      />
      {dialog && (
        <Suspense>
          <FilterDialog
            type={dialog}
            onChoose={(operator) => choose(operator, replacedBy[dialog])}
            onClose={() => setDialog(undefined)}
          />
        </Suspense>
      )}
    </Stack>
  );
}
