import { styled } from 'styled-components';
import { tagStyle } from './tag-style';

/** The look of plain elements in sanitised HTML. */
export const Prose = styled.div`
  min-inline-size: 0;
  font-size: 1rem;
  line-height: 1.6;

  :is(p, ul, ol, dl, pre, table, blockquote, details) {
    margin-block: 0 1em;
  }
  :is(h1, h2, h3, h4, h5, h6) {
    margin-block: 1.3em 0.5em;
    font-size: 1rem;
  }
  h1 {
    font-size: 1.3rem;
  }
  h2 {
    font-size: 1.15rem;
  }
  > :first-child {
    margin-block-start: 0;
  }
  > :last-child,
  :is(blockquote, .footnote-item) > :last-child,
  li > :is(ul, ol):not(p + *) {
    margin-block-end: 0;
  }
  :is(p, li, h1, h2, h3, h4, h5, h6) {
    unicode-bidi: plaintext;
  }
  :is(ul, ol) {
    padding-inline-start: 1.7em;
  }
  a[href] {
    text-decoration: underline;
    text-decoration-color: color-mix(in srgb, currentColor 45%, transparent);
    text-underline-offset: 2px;
  }
  [id] {
    /* Clear of the top bar, which has two rows on a phone. */
    scroll-margin-block-start: 7rem;
  }
  a.mention {
    font-weight: 500;
    text-decoration: none;
  }
  img {
    max-inline-size: 100%;
    block-size: auto;
  }
  a[data-original] {
    cursor: zoom-in;
  }
  hr {
    margin-block: 1.5em;
    border: 0;
    border-block-start: 1px solid var(--border);
  }
  blockquote {
    margin-inline: 0;
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--border-strong);
    color: var(--text-muted);
  }
  :is(code, kbd) {
    padding: 0.1em 0.35em;
    border-radius: 4px;
    background: var(--surface-sunken);
    font-size: 0.875em;
  }
  /* Otherwise the hyphens of --force would move to its other end in a sentence that runs from right to left. */
  :is(code, kbd, samp):not(pre *) {
    direction: ltr;
    unicode-bidi: isolate;
  }
  :is(a.mention, .tag-name) {
    unicode-bidi: plaintext;
  }
  kbd {
    border: 1px solid var(--border-strong);
  }
  pre {
    position: relative;
    overflow: auto;
    border-radius: var(--radius);
    background: var(--surface-sunken);
    direction: ltr;
  }
  pre code {
    display: block;
    max-block-size: 36rem;
    padding: var(--space-3) var(--space-4);
    overflow: auto;
    line-height: 1.5;
    outline-offset: -2px;
  }
  pre button {
    position: absolute;
    inset-block-start: var(--space-2);
    inset-inline-end: var(--space-2);
    padding: 2px var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    font: var(--text-small) / 1.5 var(--font);
    cursor: pointer;
    user-select: none;
  }
  pre:not(:hover, :focus-within) button {
    opacity: 0;
  }
  table {
    display: block;
    overflow-x: auto;
    border-collapse: collapse;
  }
  :is(th, td) {
    padding: 6px var(--space-3);
    border: 1px solid var(--border);
  }
  th {
    background: var(--surface-sunken);
  }
  .task-list-item {
    list-style: none;
  }
  .task-list-item input {
    margin-inline: -1.4em 0.2em;
  }
  .footnotes {
    font-size: 0.875rem;
  }
  .tag-name {
    ${tagStyle}
    background: var(--surface-sunken);
    color: inherit;
  }
`;
