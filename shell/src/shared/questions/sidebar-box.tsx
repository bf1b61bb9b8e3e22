import { Card } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

const Box = styled(Card).attrs<{ 'data-part'?: string }>({ 'data-part': 'sidebar-box' })`
  font-size: 0.875rem;

  h2 {
    margin-block-end: var(--space-3);
    font-size: var(--text-ui);
  }
`;

export function SidebarBox({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Box as="section">
      <h2>{title}</h2>
      {children}
    </Box>
  );
}
