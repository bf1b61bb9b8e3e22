import type { BadgeBrief } from '@askloom/sdk/contract';
import { useTranslate } from '@askloom/sdk/ui';
import { Award, CircleCheck, CircleQuestionMark, Flag, GraduationCap, IdCard, MessageSquareText } from 'lucide-react';
import { Pencil, Share2, Smile, ThumbsUp, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../../runtime/paths';

const ICONS: Record<string, LucideIcon> = {
  'person-badge-fill': IdCard,
  'pencil-fill': Pencil,
  'flag-fill': Flag,
  'hand-thumbs-up-fill': ThumbsUp,
  'emoji-smile-fill': Smile,
  'share-fill': Share2,
  'check-circle-fill': GraduationCap,
  'check-square-fill': CircleCheck,
  'chat-square-text-fill': MessageSquareText,
  'question-circle-fill': CircleQuestionMark,
};

const COLOURS = {
  1: 'light-dark(#9a5522, #e0a273)',
  2: 'light-dark(#5f6b7a, #bcc5d1)',
  3: 'light-dark(#8f6c00, #f0c84b)',
};

const Disc = styled.span<{ $level: BadgeBrief['level']; $size: number }>`
  display: inline-grid;
  flex: none;
  place-items: center;
  inline-size: ${({ $size }) => $size}px;
  block-size: ${({ $size }) => $size}px;
  border: 2px solid;
  border-radius: 50%;
  background: color-mix(in oklab, currentColor 14%, var(--surface));
  color: ${({ $level }) => COLOURS[$level]};
`;

export const badgePath = (id: string): string => `${PATHS.badges}/${id}`;

export function Medal({
  badge: { icon, level },
  size,
}: {
  badge: Pick<BadgeBrief, 'icon' | 'level'>;
  size: number;
}): ReactNode {
  const Icon = ICONS[icon] ?? Award;
  return (
    <Disc $level={level} $size={size} role="img" aria-label={useTranslate()(`badges.level.${level}`)}>
      <Icon size={size / 2} aria-hidden />
    </Disc>
  );
}
