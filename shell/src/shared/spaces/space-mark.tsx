import { type SpaceBrief, spacePath } from '@askloom/sdk/contract';
import { Link, useTranslate } from '@askloom/sdk/ui';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

/** A space's icon and name, and a lock if it is restricted. It goes in an element that lays them out in a row. */
export function SpaceName({ space }: { space: SpaceBrief }): ReactNode {
  const t = useTranslate();
  return (
    <>
      {space.icon && <span aria-hidden>{space.icon}</span>}
      <bdi>{space.name}</bdi>
      {space.is_restricted && <Lock size={13} role="img" aria-label={t('spaces.restricted')} />}
    </>
  );
}

const Mark = styled.span`
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  max-inline-size: 100%;
  padding: 1px var(--space-2);
  border: 1px solid var(--border-strong);
  border-radius: 1em;
  color: var(--text);
  font: var(--text-small) / 20px var(--font);
  white-space: nowrap;

  p > & {
    margin-block-start: 2px;
  }
  &:not(:hover) {
    text-decoration: none;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
  }
`;

/** Says which space a post is in, unless that is the default one. `plain` is for inside a link or an option. */
export function SpaceMark({ space, plain }: { space?: SpaceBrief; plain?: boolean }): ReactNode {
  if (!space) return null;
  const link = !plain && { as: Link, to: spacePath(space.slug) };
  return (
    <Mark data-space={space.slug} {...link}>
      <SpaceName space={space} />
    </Mark>
  );
}
