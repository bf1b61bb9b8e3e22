import { Muted, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

export const STEPS = ['language', 'database', 'config', 'site', 'done'] as const;

export type Step = (typeof STEPS)[number];

const Segments = styled.div`
  display: flex;
  gap: var(--space-1);

  span {
    flex: 1;
    block-size: 6px;
    border-radius: 3px;
    background: var(--border);
  }
  [data-reached='true'] {
    background: var(--primary-fill);
  }
`;

const Heading = styled.h2`
  outline: none;
`;

/** The button that led to a step goes with the step before. A field that asks for the focus takes it after this. */
const takeFocus = (heading: HTMLElement | null): void => heading?.focus();

export function Progress({ step }: { step: Step }): ReactNode {
  const t = useTranslate();
  const number = STEPS.indexOf(step) + 1;
  const label = t('install.progress', { number, total: STEPS.length });
  return (
    <Stack $gap={2}>
      <Segments
        role="progressbar"
        aria-label={label}
        aria-valuemin={1}
        aria-valuemax={STEPS.length}
        aria-valuenow={number}
      >
        {STEPS.map((name, index) => (
          <span key={name} data-reached={index < number} />
        ))}
      </Segments>
      <Muted>{label}</Muted>
      <Heading key={step} tabIndex={-1} ref={takeFocus}>
        {t(`install.${step}.title`)}
      </Heading>
    </Stack>
  );
}
