import { Link, useTranslate } from '@askloom/sdk/ui';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { tagStyle } from './tag-style';

const Chip = styled(Link)`
  ${tagStyle}
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  overflow-wrap: anywhere;

  svg {
    flex: none;
  }
`;

/** A filter that the address holds. `to` is the address without it. */
export function FilterChip({ text, to }: { text: string; to: string }): ReactNode {
  const t = useTranslate();
  return (
    <Chip to={to} rel="nofollow" aria-label={t('fields.filter.remove', { filter: text })} suppressHydrationWarning>
      <bdi suppressHydrationWarning>{text}</bdi>
      <X size={14} aria-hidden />
    </Chip>
  );
}
