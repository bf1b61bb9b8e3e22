import { EmptyState, NARROW, Pager, Table, useAddress, useNavigate, useQueryLink, useTranslate } from '@askloom/sdk/ui';
import { useEffect, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Loaded, type Read } from '../errors/loaded';
import { pageIn } from '../frame/query-values';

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
  const navigate = useNavigate();
  const linkTo = useQueryLink();

  // Changing the status of its only row, for one, leaves the last page empty.
  const last = query.currentData && Math.max(1, Math.ceil(query.currentData.count / LIST_PAGE_SIZE));
  const instead = last && page > last ? linkTo({ page: last > 1 ? String(last) : undefined }) : undefined;
  useEffect(() => void (instead && navigate(instead, { replace: true })), [instead, navigate]);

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
