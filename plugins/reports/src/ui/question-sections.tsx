import { Card, Link, Muted, Stack, useQueryLink, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { Figures, Named, Report } from '../report';
import { BarChart } from './bar-chart';
import { HOUR, unitFor, useFormats } from './formats';
import { type Column, FigureTable, Section } from './section';

const WAITS = { firstAnswerMs: 'first_answer', acceptedAnswerMs: 'accepted_answer' } as const;

const Tiles = styled.dl`
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(max(150px, 30%), 1fr));
  gap: var(--space-3);
  margin: 0;

  dd {
    margin: 0;
  }
  dt + dd {
    font-size: var(--text-title);
    font-weight: 600;
  }
`;

const Details = styled.details`
  summary {
    padding-block: var(--space-1);
    color: var(--link);
    cursor: pointer;
  }
`;

function useFigureColumns(): Column<Figures>[] {
  const t = useTranslate();
  const { share, duration } = useFormats();
  const waits = (Object.keys(WAITS) as (keyof typeof WAITS)[]).flatMap((key): Column<Figures>[] => {
    const label = t(`figure.${WAITS[key]}.title`);
    const hours = ({ [key]: ms }: Figures): number | null => ms && Math.round((100 * ms) / HOUR) / 100;
    return [
      { label, value: hours, show: (figures) => duration(figures[key]), only: 'table' },
      { label: t('column.in_hours', { label }), value: hours, only: 'csv' },
    ];
  });
  return [
    { label: t('column.questions'), value: ({ questions }) => questions },
    { label: t('column.answered'), value: ({ answered }) => answered },
    {
      label: t('figure.share.title'),
      value: ({ answered, questions }) => (questions === 0 ? null : Math.round((1000 * answered) / questions) / 1000),
      show: ({ answered, questions }) => share(answered, questions),
    },
    { label: t('column.accepted'), value: ({ accepted }) => accepted },
    ...waits,
  ];
}

export function Totals({ report: { totals } }: { report: Report }): ReactNode {
  const t = useTranslate();
  const { number, share, duration } = useFormats();
  const columns: Column<Report['totals']>[] = [
    ...useFigureColumns(),
    { label: t('column.articles'), value: ({ articles }) => articles },
    { label: t('figure.active.title'), value: ({ activeMembers }) => activeMembers },
  ];
  const tiles = {
    questions: number(totals.questions),
    share: share(totals.answered, totals.questions),
    active: number(totals.activeMembers),
    first_answer: duration(totals.firstAnswerMs),
    accepted_answer: duration(totals.acceptedAnswerMs),
    articles: number(totals.articles),
  };
  return (
    <Section name="totals" title={t('totals.title')} help={t('totals.help')} columns={columns} items={[totals]}>
      <Tiles>
        {Object.entries(tiles).map(([name, value]) => (
          <Card key={name}>
            <dt>{t(`figure.${name}.title`)}</dt>
            <dd>{value}</dd>
            <Muted as="dd">{t(`figure.${name}.help`)}</Muted>
          </Card>
        ))}
      </Tiles>
    </Section>
  );
}

export function Trend({ report: { periods, unit, totals } }: { report: Report }): ReactNode {
  const t = useTranslate();
  const { number, duration, period } = useFormats();
  const title = t(`trend.by_${unit}`);
  const columns: Column<Report['periods'][number]>[] = [
    { label: t('column.period'), value: ({ start }) => start, show: ({ start }) => period(start, unit) },
    ...useFigureColumns(),
  ];
  const table = { title, columns, items: totals.questions > 0 ? periods : [] };
  const longestWait = Math.max(...periods.map(({ firstAnswerMs }) => firstAnswerMs ?? 0));
  const [, waitUnit] = unitFor(longestWait);

  return (
    <Section name="periods" help={t('trend.help')} {...table}>
      <Stack>
        <BarChart
          title={t('column.questions')}
          series={[
            { shade: 'full', label: t('column.accepted') },
            { shade: 'half', label: t('trend.only_answered') },
            { shade: 'hollow', label: t('trend.unanswered') },
          ]}
          bars={periods.map(({ start, questions, answered, accepted }) => ({
            label: period(start, unit),
            values: [accepted, answered - accepted, questions - answered],
            tooltip: t('trend.tooltip', { period: period(start, unit), questions, answered, accepted }),
          }))}
          formatTick={number}
        />
        {totals.answered > 0 && (
          <BarChart
            title={t('figure.first_answer.title')}
            series={[{ shade: 'half' }]}
            bars={periods.map(({ start, firstAnswerMs: ms }) => ({
              label: period(start, unit),
              values: [(ms ?? 0) / waitUnit],
              tooltip: `${period(start, unit)}: ${duration(ms)}`,
            }))}
            formatTick={(tick) => duration(tick * waitUnit, longestWait)}
          />
        )}
        <Details>
          <summary>{t('trend.table')}</summary>
          <FigureTable {...table} />
        </Details>
      </Stack>
    </Section>
  );
}

/** Each row leads to the report on that space or tag alone. */
export function Breakdown({ by, items }: { by: 'space' | 'tag'; items: (Figures & Named)[] }): ReactNode {
  const t = useTranslate();
  const linkTo = useQueryLink();
  const columns: Column<Figures & Named>[] = [
    {
      label: t(`column.${by}`),
      value: ({ name }) => name,
      show: ({ slug, name }) => (
        <Link dir="auto" to={linkTo({ [by]: slug })}>
          {name}
        </Link>
      ),
    },
    ...useFigureColumns(),
  ];
  return (
    <Section
      name={`${by}s`}
      title={t(`breakdown.${by}.title`)}
      help={t(`breakdown.${by}.help`)}
      columns={columns}
      items={items}
    />
  );
}
