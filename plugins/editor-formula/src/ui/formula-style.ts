import { createGlobalStyle } from 'styled-components';

export const FormulaStyle = createGlobalStyle`
  .formula-block {
    display: block;
    padding: var(--space-2) 2px;
    overflow: auto hidden;
    outline-offset: -2px;

    /* As wide as its content, so that an equation's number never lies on top of it. */
    .katex-display { min-inline-size: max-content; margin: 0; }
    .katex-html:has(> .katex-tag) { padding-inline: 3em; }
  }
  pre + .formula-block { margin-block-end: 1em; }
  .formula-inline .katex { font-size: 1.12em; }
  .formula-error { color: var(--danger); font-size: var(--text-small); }
  code + .formula-error { margin-inline-start: var(--space-1); }
  pre + .formula-error { display: block; margin-block: -0.75em 1em; }

  /* Within a line too, a formula can be wider than the page, or be shifted onto its neighbours. */
  [data-post-body]:has(.formula-inline), [data-post-body] p:has(.formula-inline) { overflow: auto hidden; }
  [data-post-body] .formula-display { display: block; white-space: pre-wrap; }
`;
