import { Muted } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Audience, type AudienceProps } from '../spaces/audience';
import { useRestrictedSpace } from './shown-readers';

/** In a restricted thread, says who can read it. */
export function ThreadReaders({ of }: Pick<AudienceProps, 'of'>): ReactNode {
  const space = useRestrictedSpace();
  return (
    space && (
      <Muted as="p">
        <Audience space={space} of={of} />
      </Muted>
    )
  );
}
