import { Button, Muted, Row, Stack, Table, useTranslate } from '@askloom/sdk/ui';
import { createContext, type ReactNode, useContext, useState } from 'react';
import { styled } from 'styled-components';
import { type Cell, download } from './csv';
import { useFormats } from './formats';

const FIRST_ROWS = 10;

/** One definition for a table's column and the CSV's, so that the two agree. */
export interface Column<Item> {
  label: string;
  value: (item: Item) => Cell;
  /** For the table, where the value is not enough. */
  show?: (item: Item) => ReactNode;
  only?: 'table' | 'csv';
}

/** What the names of the downloads say of the report's filters. */
export const FileSuffix = createContext('');

const Scroller = styled.div`
  overflow-x: auto;

  th,
  td {
    padding-block: var(--space-2);
  }
  :is(th, td):not(:first-child) {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  td:first-child {
    min-inline-size: 10em;
    overflow-wrap: anywhere;
  }
  td:not(:first-child) {
    white-space: nowrap;
  }
`;

interface TableProps<Item> {
  title: string;
  columns: Column<Item>[];
  items: Item[];
}

export function FigureTable<Item>({ title, columns, items }: TableProps<Item>): ReactNode {
  const { number } = useFormats();
  const shown = columns.filter(({ only }) => only !== 'csv');
  const plain = (cell: Cell): ReactNode => (typeof cell === 'number' ? number(cell) : <bdi>{cell}</bdi>);
  return (
    <Scroller role="group" aria-label={title} tabIndex={0}>
      <Table>
        <thead>
          <tr>
            {shown.map(({ label }) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item, index) => (
            <tr key={index}>
              {shown.map(({ label, value, show }) => (
                <td key={label}>{show ? show(item) : plain(value(item))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Scroller>
  );
}

function FirstRows<Item>({ items, ...table }: TableProps<Item>): ReactNode {
  const t = useTranslate();
  const [isWhole, setIsWhole] = useState(false);
  return (
    <>
      <FigureTable {...table} items={isWhole ? items : items.slice(0, FIRST_ROWS)} />
      {items.length > FIRST_ROWS && (
        <Row>
          <Button aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
            {isWhole ? t('section.fewer') : t('section.more', { shown: items.length })}
          </Button>
        </Row>
      )}
    </>
  );
}

interface SectionProps<Item> extends TableProps<Item> {
  /** Names its download. */
  name: string;
  /** Says what is counted. */
  help: string;
  /** Stands in for the table. */
  children?: ReactNode;
}

export function Section<Item>({ name, help, children, ...table }: SectionProps<Item>): ReactNode {
  const t = useTranslate();
  const suffix = useContext(FileSuffix);
  const { title, items } = table;
  const columns = table.columns.filter(({ only }) => only !== 'table');
  const save = (): void =>
    download(`${name}-${suffix}.csv`, [
      columns.map(({ label }) => label),
      ...items.map((item) => columns.map(({ value }) => value(item))),
    ]);

  return (
    <Stack as="section" $gap={2} data-report={name}>
      <Row $spread>
        <h2>{title}</h2>
        {items.length > 0 && (
          <Button aria-label={t('section.download_of', { title })} onClick={save}>
            {t('section.download')}
          </Button>
        )}
      </Row>
      <Muted as="p">{help}</Muted>
      {items.length === 0 ? <p>{t('section.empty')}</p> : (children ?? <FirstRows {...table} />)}
    </Stack>
  );
}
