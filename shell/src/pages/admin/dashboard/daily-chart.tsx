import { Card, formatCount, Muted, Row, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Section } from '../../../ui/section';
import { useLocale } from '../../../ui/time';

const HEIGHT = 96;
const STEP = 10;

const Plot = styled.svg`
  inline-size: 100%;
  block-size: ${HEIGHT}px;
  border-block-end: 1px solid var(--border-strong);

  [data-bar] {
    fill: var(--link);
  }

  g:hover [data-day] {
    fill: var(--primary-soft);
  }
`;

/** One bar a day. Screen readers get the same figures as a list. */
export function DailyChart({ title, days }: { title: string; days: { date: string; count: number }[] }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const counts = days.map(({ count }) => count);
  const most = Math.max(...counts);
  const dateOf = (date = ''): string =>
    new Date(date).toLocaleDateString(locale, { timeZone: 'UTC', month: 'short', day: 'numeric' });
  const labels = days.map(({ date, count }) => `${dateOf(date)}: ${formatCount(count, locale)}`);

  return (
    <Card>
      <Section title={title}>
        <Muted>
          {t('admin.dashboard.charts.summary', {
            total: formatCount(
              counts.reduce((sum, count) => sum + count, 0),
              locale,
            ),
            most: formatCount(most, locale),
          })}
        </Muted>
        <Plot
          viewBox={`0 0 ${days.length * STEP} ${HEIGHT}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={labels.join(', ')}
        >
          {counts.map((count, index) => {
            const height = count && Math.max(2, (HEIGHT * count) / most);
            return (
              <g key={index}>
                <title>{labels[index]}</title>
                <rect data-day x={index * STEP} width={STEP} height={HEIGHT} fill="transparent" />
                <rect data-bar x={index * STEP + 1} y={HEIGHT - height} width={STEP - 2} height={height} rx={1} />
              </g>
            );
          })}
        </Plot>
        {/* The bars run from left to right in every language. */}
        <Row $spread dir="ltr" aria-hidden>
          <Muted dir="auto">{dateOf(days[0]?.date)}</Muted>
          <Muted dir="auto">{dateOf(days.at(-1)?.date)}</Muted>
        </Row>
      </Section>
    </Card>
  );
}
