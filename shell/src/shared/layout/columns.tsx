import { NARROW, Stack } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Slot } from '../../plugins/slot';
import { CustomSidebar } from './custom-code';

const Split = styled.div`
  display: grid;
  grid-template-columns: minmax(0, 1fr) 272px;
  align-items: start;
  gap: var(--space-6) 32px;

  ${NARROW} {
    grid-template-columns: minmax(0, 1fr);
  }
`;

/** A page's content, with a sidebar that plugins add to. */
export function Columns({ sidebar, children }: { sidebar: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Split data-part="columns">
      <Stack>{children}</Stack>
      <Stack as="aside" data-part="sidebar">
        {sidebar}
        <Slot name="sidebar" />
        <CustomSidebar />
      </Stack>
    </Split>
  );
}
