import { Muted, useTranslate } from '@askloom/sdk/ui';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { styled } from 'styled-components';
import type { Draft } from './delimiters';
import { FormulaStyle } from './formula-style';
import { useTypeset } from './use-typeset';

const Frame = styled.section`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: center;
  min-block-size: 6rem;
  padding: var(--space-2) var(--space-3);
  overflow: auto hidden;
  border-radius: var(--radius);
  background: var(--surface-sunken);
  text-align: center;
`;

export function FormulaPreview({ tex, inline }: Draft): ReactNode {
  const t = useTranslate();
  const { typeset, failed } = useTypeset();
  const output = useRef<HTMLDivElement>(null);
  const isEmpty = tex.trim() === '';

  useLayoutEffect(() => {
    if (!typeset || isEmpty) return undefined;
    const result = typeset(tex, !inline, t);
    output.current?.append(result);
    return () => result.remove();
  }, [typeset, isEmpty, tex, inline, t]);

  return (
    <Frame aria-label={t('dialog.preview')}>
      <FormulaStyle />
      <div ref={output} />
      {(failed ?? isEmpty) && <Muted>{t(failed ? 'errors.unavailable' : 'dialog.empty')}</Muted>}
    </Frame>
  );
}
