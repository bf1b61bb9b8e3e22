import { Link, useAddress } from '@askloom/sdk/ui';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

export const NavList = styled.nav`
  display: flex;
  flex-direction: column;
  gap: 2px;

  a {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 7px var(--space-3);
    border-radius: var(--radius);
    color: var(--text-muted);
    overflow-wrap: anywhere;
    hyphens: auto;
  }
  a:hover {
    background: var(--surface-sunken);
    text-decoration: none;
  }
  a[aria-current='page'] {
    background: var(--primary-soft);
    color: var(--link);
    font-weight: 600;
  }
  > p {
    padding: var(--space-4) var(--space-3) var(--space-1);
    font-size: var(--text-small);
    font-weight: 600;
  }
`;

interface NavLinkProps {
  to: string;
  /** A string is SVG path data. */
  icon: LucideIcon | string;
  label: string;
  /** The pages for which it is marked, if more than its own. */
  covers?: RegExp;
  /** Goes after the label. */
  children?: ReactNode;
}

export function NavLink({ to, icon: Icon, label, covers, children }: NavLinkProps): ReactNode {
  const { path } = useAddress();
  return (
    <Link to={to} aria-current={path === to || covers?.test(path) ? 'page' : undefined}>
      {typeof Icon === 'string' ? (
        <svg className="lucide" width={18} height={18} viewBox="0 0 24 24" aria-hidden>
          <path d={Icon} />
        </svg>
      ) : (
        <Icon size={18} aria-hidden />
      )}
      {label}
      {children}
    </Link>
  );
}
