import { Muted, PHONE, Table, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useRef, type ReactNode } from 'react';
import { styled } from 'styled-components';

/** Columns that are mixed up show in the first rows already. */
const MOST_ROWS = 200;

const Scrolling = styled.div`
  max-block-size: 45vh;
  overflow: auto;
  overflow-wrap: anywhere;

  table {
    table-layout: fixed;
  }

  td {
    vertical-align: top;
  }

  ${PHONE} {
    thead {
      display: none;
    }

    td {
      display: block;
    }

    td:first-child {
      padding-block-end: 0;
      border: 0;
    }
  }
`;

interface PreviewTableProps<Row> {
  titles: string[];
  rows: Row[];
  /** These come first, and are never left out. */
  isInDoubt: (row: Row) => boolean;
  cellsOf: (row: Row, index: number) => ReactNode;
}

/** A pasted list as the site has read it, before anything changes. */
export function PreviewTable<Row>({ titles, rows, isInDoubt, cellsOf }: PreviewTableProps<Row>): ReactNode {
  const t = useTranslate();
  const region = useRef<HTMLDivElement>(null);
  // Not the button, or a second Enter would send the list unseen.
  useEffect(() => region.current?.focus(), []);
  const numbered = [...rows.entries()];
  const shown = [
    ...numbered.filter(([, row]) => isInDoubt(row)),
    ...numbered.filter(([, row]) => !isInDoubt(row)).slice(0, MOST_ROWS),
  ];

  return (
    <>
      <Scrolling ref={region} role="region" aria-label={t('admin.users.add.preview')} tabIndex={0}>
        <Table>
          <thead>
            <tr>
              {titles.map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(([index, row]) => (
              <tr key={index}>{cellsOf(row, index)}</tr>
            ))}
          </tbody>
        </Table>
      </Scrolling>
      {shown.length < rows.length && <Muted>{t('admin.users.add.first_rows', { shown: shown.length })}</Muted>}
    </>
  );
}
