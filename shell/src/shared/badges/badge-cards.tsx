import type { BadgeBrief } from '@askloom/sdk/contract';
import { Badge, Card, Link, Muted, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useCounted } from '../../ui/use-counted';
import { badgePath, Medal } from './medal';

export const CardGrid = styled.ul`
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr));
  gap: var(--space-3);
  margin: 0;
  padding: 0;
  list-style: none;

  > li {
    display: flex;
    align-items: start;
    gap: var(--space-3);
  }
`;

interface BadgeCardsProps {
  badges: (BadgeBrief & { earned_count: number; award_count?: number })[];
  /** They are one member's, and lead to that member's awards. */
  username?: string;
}

export function BadgeCards({ badges, username }: BadgeCardsProps): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <CardGrid>
      {badges.map((badge) => (
        <Card as="li" key={badge.id}>
          <Medal badge={badge} size={44} />
          <Stack $gap={1}>
            <Row>
              <Link to={badgePath(badge.id) + (username ? `?username=${username}` : '')}>
                <b>{badge.name}</b>
              </Link>
              {badge.earned_count > (username ? 1 : 0) && (
                <Badge $tone="success">{badge.earned_count > 1 ? `×${badge.earned_count}` : t('badges.earned')}</Badge>
              )}
            </Row>
            <Muted>{badge.description}</Muted>
            {badge.award_count !== undefined && (
              <Muted>
                {t(`badges.level.${badge.level}`)} · {counted('badges.awarded', badge.award_count)}
              </Muted>
            )}
          </Stack>
        </Card>
      ))}
    </CardGrid>
  );
}
