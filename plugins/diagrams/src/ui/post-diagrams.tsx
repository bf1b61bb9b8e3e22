import { useTranslate, type SlotProps } from '@askloom/sdk/ui';
import { useLayoutEffect, type ReactNode } from 'react';
import './diagrams.css';
import { showDiagrams } from './show-diagrams';
import { useIsDark } from './use-is-dark';

export function PostDiagrams({ element }: SlotProps['post']): ReactNode {
  const t = useTranslate();
  const isDark = useIsDark();
  useLayoutEffect(() => showDiagrams(element, isDark, t), [element, isDark, t]);
  return null;
}
