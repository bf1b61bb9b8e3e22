import { Row, useTranslate } from '@askloom/sdk/ui';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { tagStyle } from './tag-style';
import { opensUpward } from './use-suggestions';

const Remove = styled.button`
  ${tagStyle}
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  min-block-size: 28px;
  border: 0;
  overflow-wrap: anywhere;
  cursor: pointer;
`;

/** Holds chips, the box that adds one, and its suggestions. */
export const ChipRow = styled(Row)`
  position: relative;

  input {
    flex: 1 1 12rem;
    inline-size: auto;
  }
  dialog & {
    ${opensUpward}
  }
`;

/** Between the names in a typed or pasted list. */
export const SEPARATOR = /[,，;]/;

interface ChipProps {
  name: string;
  onRemove: () => void;
  children: ReactNode;
}

export function Chip({ name, onRemove, children }: ChipProps): ReactNode {
  return (
    <Remove type="button" aria-label={useTranslate()('pickers.remove', { name })} onClick={onRemove}>
      <bdi>{children}</bdi>
      <X size={14} aria-hidden />
    </Remove>
  );
}
