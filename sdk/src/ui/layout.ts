import { styled } from 'styled-components';
import type { Tone } from './alert';

type Space = 1 | 2 | 3 | 4 | 5 | 6;

/** Children one under another. `$gap` is a step of the spacing scale. */
export const Stack = styled.div<{ $gap?: Space }>`
  display: flex;
  flex-direction: column;
  gap: var(--space-${({ $gap = 4 }) => $gap});
  min-inline-size: 0;
`;

/** Children side by side, wrapping when they must. `$spread` pushes them to the two ends. */
export const Row = styled.div<{ $gap?: Space; $spread?: boolean }>`
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: ${({ $spread }) => ($spread ? 'space-between' : 'start')};
  gap: var(--space-${({ $gap = 2 }) => $gap});
  min-inline-size: 0;

  > * {
    max-inline-size: 100%;
  }
`;

export const Card = styled.div.attrs<{ 'data-part'?: string }>({ 'data-part': 'card' })`
  padding: var(--space-4);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
`;

/** Small, secondary text. */
export const Muted = styled.span`
  min-inline-size: 0;
  color: var(--text-muted);
  font-size: var(--text-small);
`;

/** A short label for a state. */
export const Badge = styled.span.attrs<{ 'data-part'?: string }>({ 'data-part': 'badge' })<{ $tone?: Tone }>`
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  padding: 1px var(--space-2);
  border-radius: 1em;
  background: color-mix(in oklab, currentColor 10%, var(--surface));
  color: var(--${({ $tone = 'info' }) => ($tone === 'info' ? 'text-muted' : $tone)});
  font-size: var(--text-small);
  font-weight: 500;
  white-space: nowrap;
`;

export const Table = styled.table.attrs<{ 'data-part'?: string }>({ 'data-part': 'table' })`
  inline-size: 100%;
  border-collapse: collapse;

  th,
  td {
    padding: var(--space-3) var(--space-2);
    border-block-end: 1px solid var(--border);
    text-align: start;
  }
  th {
    color: var(--text-muted);
    font-size: var(--text-small);
    font-weight: 500;
  }
`;

/** For screen readers alone. */
export const VisuallyHidden = styled.span`
  position: absolute;
  inline-size: 1px;
  block-size: 1px;
  overflow: hidden;
  clip-path: inset(50%);
  white-space: nowrap;
`;
