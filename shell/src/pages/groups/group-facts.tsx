import type { Group } from '@askloom/sdk/contract';
import { Badge, Muted, Row, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useCounted } from '../../ui/use-counted';

/** Its handle, its size, how one gets in, and where the viewer stands. */
export function GroupFacts({ group }: { group: Group }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <Row>
      <Muted>
        <bdi>@{group.handle}</bdi> · {counted('groups.members.count', group.member_count)} ·{' '}
        {t(`groups.joining.${group.joining}.label`)}
      </Muted>
      {group.through.length > 0 && <Badge $tone="success">{t('groups.is_member')}</Badge>}
      {group.has_requested && <Badge $tone="warning">{t('groups.has_requested')}</Badge>}
    </Row>
  );
}
