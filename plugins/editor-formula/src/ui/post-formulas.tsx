import { useTranslate, type SlotProps, type Translate } from '@askloom/sdk/ui';
import { useLayoutEffect, type ReactNode } from 'react';
import { FormulaStyle } from './formula-style';
import { useTypeset, type Typeset } from './use-typeset';

const SOURCES = 'code.formula, pre > code.language-math';

/** Past this many elements in one post, its other formulas stay as TeX, so that the page stays usable. */
const MOST_ELEMENTS = 100_000;

/** A failure may have been as much work as a large formula. */
const ELEMENTS_PER_FAILURE = 500;

/** Puts each formula after its source, which stays visible only if it has a mistake. Returns how to undo that. */
function typesetAll(post: HTMLElement, typeset: Typeset, t: Translate): () => void {
  const shown: { source: HTMLElement; result: HTMLElement }[] = [];
  let elements = 0;
  for (const code of post.querySelectorAll<HTMLElement>(SOURCES)) {
    if (elements > MOST_ELEMENTS) break;
    const source = code.closest('pre') ?? code;
    const result = typeset(code.textContent, source !== code || code.matches('.formula-display'), t);
    source.hidden = !result.matches('.formula-error');
    source.after(result);
    shown.push({ source, result });
    elements += result.querySelectorAll('*').length || ELEMENTS_PER_FAILURE;
  }

  return () => {
    for (const { source, result } of shown) {
      source.hidden = false;
      result.remove();
    }
  };
}

function Formulas({ element }: Pick<SlotProps['post'], 'element'>): ReactNode {
  const t = useTranslate();
  const { typeset } = useTypeset();
  useLayoutEffect(() => typeset && typesetAll(element, typeset, t), [element, typeset, t]);
  return <FormulaStyle />;
}

export function PostFormulas({ element }: SlotProps['post']): ReactNode {
  return element.querySelector(SOURCES) && <Formulas element={element} />;
}
