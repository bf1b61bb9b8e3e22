import { Stack } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { usePage } from '../../runtime/use-page';

const Narrow = styled(Stack)`
  max-inline-size: 380px;
  margin: var(--space-5) auto;

  > h1,
  > p {
    text-align: center;
  }
  /* A plugin's form is of any height, so what follows it waits for it rather than jump. */
  [data-skeleton] ~ *,
  :has([data-skeleton]) ~ * {
    visibility: hidden;
  }
`;

export function AuthCard({ title, children }: { title: string; children: ReactNode }): ReactNode {
  usePage(title);
  return (
    <Narrow $gap={5}>
      <h1>{title}</h1>
      {children}
    </Narrow>
  );
}
