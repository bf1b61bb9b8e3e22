import { Muted, Row } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

const Line = styled(Row)`
  flex-wrap: nowrap;
`;

/** The first cell of a row: a picture, a name, and a note under it. */
export function Named({
  picture,
  note,
  children,
}: {
  picture: ReactNode;
  note: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Line $gap={3}>
      {picture}
      <div>
        {children}
        <Muted as="p">{note}</Muted>
      </div>
    </Line>
  );
}
