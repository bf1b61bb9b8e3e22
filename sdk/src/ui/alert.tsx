import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export type Tone = keyof typeof ICONS;

const Box = styled.div<{ $tone: Tone }>`
  --tone: var(--${({ $tone }) => ($tone === 'info' ? 'link' : $tone)});
  display: flex;
  gap: var(--space-3);
  padding: var(--space-3) var(--space-4);
  border: 1px solid color-mix(in oklab, var(--tone) 35%, var(--surface));
  border-radius: var(--radius);
  background: color-mix(in oklab, var(--tone) 8%, var(--surface));
  text-align: start;

  > svg {
    margin-block-start: 2px;
    color: var(--tone);
  }
  > div {
    flex: 1;
    min-inline-size: 0;
  }
  a {
    text-decoration: underline;
  }
`;

/** A message in the flow of the page. Screen readers announce it. */
export function Alert({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <Box data-part="alert" data-tone={tone} $tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon size={18} aria-hidden />
      <div>{children}</div>
    </Box>
  );
}
