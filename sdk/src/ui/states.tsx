import type { ReactNode } from 'react';
import { keyframes, styled } from 'styled-components';
import { useEnvironment } from './environment';
import { Stack } from './layout';

const appear = keyframes`
  from { visibility: hidden; opacity: 0; }
`;

const Bones = styled(Stack)`
  animation: ${appear} 0.2s 1s backwards;

  > div {
    block-size: 56px;
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
`;

/** Stands in for what is loading. It stays blank for a second, so that a quick load never flashes. */
export function Skeleton({ rows = 3 }: { rows?: number }): ReactNode {
  const { t } = useEnvironment();
  return (
    <Bones data-skeleton role="status" aria-label={t('kit.loading')}>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} />
      ))}
    </Bones>
  );
}

const Centered = styled(Stack)`
  align-items: center;
  max-inline-size: 460px;
  margin-inline: auto;
  padding-block: var(--space-6);
  text-align: center;

  > svg,
  > p {
    color: var(--text-muted);
  }
`;

interface EmptyStateProps {
  icon?: ReactNode;
  title: string;
  message?: string;
  /** The title is the heading of the whole page. */
  isPage?: boolean;
  /** The next step, such as a button. */
  children?: ReactNode;
}

/** Says why there is nothing to show, and what to do next. */
export function EmptyState({ icon, title, message, isPage, children }: EmptyStateProps): ReactNode {
  return (
    <Centered $gap={3}>
      {icon}
      {isPage ? <h1>{title}</h1> : <h2>{title}</h2>}
      {message && <p>{message}</p>}
      {children}
    </Centered>
  );
}
