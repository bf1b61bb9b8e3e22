import type { Translate } from '@askloom/sdk/ui';
import 'katex/dist/katex.min.css';
import { markupOf } from './markup';

/** The formula as an element or, with the class `formula-error`, what is wrong with it. */
export function typeset(tex: string, display: boolean, t: Translate): HTMLElement {
  const outcome = markupOf(tex, display);
  const element = document.createElement('span');
  if ('problem' in outcome) {
    element.className = 'formula-error';
    element.textContent = t(`errors.${outcome.problem}`, { detail: outcome.detail ?? '' });
    return element;
  }

  element.className = display ? 'formula-block' : 'formula-inline';
  element.dir = 'ltr';
  // The site's policy refuses style attributes, which KaTeX's own `render` also sets, but not styles set by a script.
  element.innerHTML = outcome.markup.replaceAll(' style="', ' data-style="');
  for (const styled of element.querySelectorAll<HTMLElement>('[data-style]')) {
    styled.style.cssText = styled.getAttribute('data-style') ?? '';
    styled.removeAttribute('data-style');
  }
  return element;
}
