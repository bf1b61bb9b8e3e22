import { Muted, Row, Stack } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

const HEIGHT = 150;
const MOST_LABELS = 4;
/** In percent of the width. A label that is centred beyond it would run off a phone's screen. */
const LAST_LABEL_AT = 95;

/** They differ in lightness, so they can be told apart without their hue. */
export type Shade = 'full' | 'half' | 'hollow';

const Shaded = styled(Stack)`
  margin: 0;

  rect[data-shade] {
    fill: var(--link);
    stroke: var(--link);
  }
  rect[data-shade='half'] {
    fill: color-mix(in oklab, var(--link) 40%, var(--surface));
  }
  rect[data-shade='hollow'] {
    fill: var(--surface);
    stroke: var(--border-strong);
  }
`;

// Its coordinates are percentages, so it fills any width while its text keeps its size. The labels are in the margins.
const Plot = styled.svg`
  inline-size: calc(100% - 60px);
  margin: var(--space-2) 0 var(--space-5) 60px;
  overflow: visible;
  direction: ltr;

  line {
    stroke: var(--border);
  }
  text {
    fill: var(--text-muted);
    font-size: 0.75rem;
  }
`;

export interface Bar {
  label: string;
  /** One for each series, from the bottom up. */
  values: number[];
  tooltip: string;
}

interface BarChartProps {
  title: string;
  series: { shade: Shade; label?: string }[];
  bars: Bar[];
  formatTick: (value: number) => string;
}

/** The plot runs from left to right in every language, but a label keeps its own direction. SVG has no `bdi`. */
const isolated = (text: string): string => `\u2068${text}\u2069`;

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** Round values from 0 up, of which the last is the first that reaches `most`. */
function ticksTo(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 4)));
  const step = ([1, 2, 5].find((factor) => 4 * factor * power >= most) ?? 10) * power;
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}

export function BarChart({ title, series, bars, formatTick }: BarChartProps): ReactNode {
  const ticks = ticksTo(Math.max(...bars.map(({ values }) => sumOf(values))));
  const yOf = (value: number): number => HEIGHT * (1 - value / Math.max(...ticks));
  const slot = 100 / bars.length;
  const width = Math.min(0.7 * slot, 12);
  const labelEvery = Math.ceil(bars.length / MOST_LABELS);

  return (
    <Shaded as="figure" $gap={1}>
      <Row as="figcaption" $spread>
        <h3>{title}</h3>
        <Row $gap={3}>
          {series.map(
            ({ shade, label }) =>
              label && (
                <Muted key={shade}>
                  <svg width="10" height="10" aria-hidden>
                    <rect data-shade={shade} x="0.5" y="0.5" width="9" height="9" />
                  </svg>{' '}
                  {label}
                </Muted>
              ),
          )}
        </Row>
      </Row>
      <Plot role="img" aria-label={title} height={HEIGHT}>
        {ticks.map((tick) => (
          <g key={tick}>
            <line x2="100%" y1={yOf(tick)} y2={yOf(tick)} />
            <text x="-8" y={yOf(tick) + 4} textAnchor="end">
              {tick === 0 ? 0 : isolated(formatTick(tick))}
            </text>
          </g>
        ))}
        {bars.map(({ label, values, tooltip }, index) => {
          const middle = (index + 0.5) * slot;
          return (
            <g key={index}>
              <title>{tooltip}</title>
              {series.map(({ shade }, level) => {
                const [bottom, top] = [yOf(sumOf(values.slice(0, level))), yOf(sumOf(values.slice(0, level + 1)))];
                const box = { x: `${middle - width / 2}%`, width: `${width}%`, y: top, height: bottom - top };
                return <rect key={shade} data-shade={shade} {...box} />;
              })}
              {index % labelEvery === 0 && middle < LAST_LABEL_AT && (
                <text x={`${middle}%`} y={HEIGHT + 18} textAnchor="middle">
                  {isolated(label)}
                </text>
              )}
            </g>
          );
        })}
      </Plot>
    </Shaded>
  );
}
