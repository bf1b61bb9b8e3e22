import styled, { css } from 'styled-components';

export const controlStyle = css`
  inline-size: 100%;
  min-block-size: 38px;
  padding: 6px var(--space-3);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface);
  color: var(--text);
  /* Phones zoom in on anything smaller. */
  font-size: 1rem;

  &:focus-visible {
    outline-offset: -1px;
  }
  &:where([aria-invalid='true']) {
    border-color: var(--danger);
  }
`;

/** A text box outside a form, such as a filter. */
export const Input = styled.input.attrs<{ 'data-part'?: string }>({ 'data-part': 'input' })`
  ${controlStyle}
`;
