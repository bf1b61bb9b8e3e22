import type { ManagedSpace } from '@askloom/sdk/contract';
import { Badge, Muted, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

/** Groups with their levels, one to a line. `none` stands in for an empty list. */
export function GrantList({ grants, none }: { grants: ManagedSpace['grants']; none: string }): ReactNode {
  const t = useTranslate();
  if (grants.length === 0) return <Muted>{none}</Muted>;
  return grants.map(({ group, level }) => (
    <div key={group.id}>
      <bdi>{group.name}</bdi> <Badge>{t(`admin.spaces.level.${level}.label`)}</Badge>
    </div>
  ));
}
