import { EmptyState, NARROW, Pager, Table, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Loaded, type Read } from '../../ui/loaded';
import { pageIn } from '../../ui/query-values';
import { useExistingPage } from '../../ui/use-existing-page';

const Wrapping = styled(Table)<{ $minor: number[] }>`
  td:first-child {
    overflow-wrap: anywhere;
  }

  td:not(:first-child) :is(time, button) {
    white-space: nowrap;
  }

  ${NARROW} {
    ${({ $minor }) => $minor.map((index) => `:is(th, td):nth-child(${index + 1}) { display: none; }`).join('\n')}
  }
`;

export interface ListColumn<Item> {
  title: string;
  cell: (item: Item) => ReactNode;
  /** It is left out on a narrow screen. */
  minor?: boolean;
}

export const LIST_PAGE_SIZE = 20;

interface ListTableProps<Item> {
  query: Read & { currentData?: { count: number; list: Item[] } };
  columns: ListColumn<Item>[];
  idOf: (item: Item) => string;
  /** What it says when nothing matches. */
  empty: string;
}

/** One page of an admin's list, with its states and its pager. */
export function ListTable<Item>({ query, columns, idOf, empty }: ListTableProps<Item>): ReactNode {
  const t = useTranslate();
  const page = pageIn(useAddress().query);
  // Changing the status of its only row, for one, leaves the last page empty.
  useExistingPage(query.currentData?.count, LIST_PAGE_SIZE);

  return (
    <Loaded query={query}>
      {({ count, list }) => (
        <>
          {list.length === 0 ? (
            <EmptyState title={empty} message={t('admin.try_other_filters')} />
          ) : (
            <Wrapping $minor={columns.flatMap(({ minor }, index) => (minor ? index : []))}>
              <thead>
                <tr>
                  {columns.map(({ title }) => (
                    <th key={title}>{title}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {list.map((item) => (
                  <tr key={idOf(item)}>
                    {columns.map(({ title, cell }) => (
                      <td key={title}>{cell(item)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </Wrapping>
          )}
          <Pager page={page} size={LIST_PAGE_SIZE} count={count} />
        </>
      )}
    </Loaded>
  );
}
