import { Muted, Row, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { SpaceMark } from '../spaces/space-mark';
import { spacesApi } from '../spaces/spaces-api';

/** The restricted spaces that a group lets people into, of those that the viewer can read. */
export function GroupSpaces({ groupId }: { groupId: string }): ReactNode {
  const t = useTranslate();
  const { currentData: all = [] } = spacesApi.useSpacesQuery(undefined, { refetchOnMountOrArgChange: true });
  const spaces = all.filter(({ readers }) => readers.some(({ id }) => id === groupId));
  if (spaces.length === 0) return null;
  return (
    <Row data-granted>
      <Muted>{t('groups.reads')}</Muted>
      {spaces.map((space) => (
        <SpaceMark key={space.id} space={space} />
      ))}
    </Row>
  );
}
