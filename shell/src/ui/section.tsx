import { Stack } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack as="section" $gap={3}>
      <h2>{title}</h2>
      {children}
    </Stack>
  );
}
