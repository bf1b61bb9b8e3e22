import type { MouseEvent, ReactNode } from 'react';
import { styled } from 'styled-components';
import { useNavigate } from './environment';
import { hasModifier, Link } from './link';
import { useLatestQueryLink, useQueryLink } from './query-links';

const Bar = styled.nav`
  display: flex;
  max-inline-size: 100%;
  padding: 3px;
  flex-wrap: wrap;
  border-radius: var(--radius-large);
  background: var(--surface-sunken);

  a {
    padding: var(--space-1) 10px;
    border-radius: 7px;
    color: var(--text-muted);
    font-size: 0.875rem;
    white-space: nowrap;
    outline-offset: -2px;
  }
  a:hover {
    color: var(--text);
    text-decoration: none;
  }
  a[aria-current='true'] {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border);
    color: var(--text);
    font-weight: 600;
  }
`;

interface TabsProps {
  label: string;
  /** The key in the query that holds the choice. The first option is the default, and leaves it out. */
  param?: string;
  /** An option with `to` leads there instead. */
  options: { value: string; label: string; to?: string }[];
  current: string;
}

/** Links that choose an order or a filter, so that the address holds the choice. Choosing returns to page 1. */
export function Tabs({ label, param = 'tab', options, current }: TabsProps): ReactNode {
  const navigate = useNavigate();
  const linkTo = useQueryLink();
  const latestLinkTo = useLatestQueryLink();
  return (
    <Bar data-part="tabs" aria-label={label}>
      {options.map(({ value, label: text, to }, index) => {
        const changes = { [param]: index === 0 ? undefined : value, page: undefined };
        // The link's own address lacks a filter that is still loading.
        const choose = (event: MouseEvent): void => {
          if (to !== undefined || hasModifier(event)) return;
          event.preventDefault();
          navigate(latestLinkTo(changes));
        };
        return (
          <Link key={value} to={to ?? linkTo(changes)} aria-current={value === current} onClick={choose}>
            {text}
          </Link>
        );
      })}
    </Bar>
  );
}
