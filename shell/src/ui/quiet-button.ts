import { css, styled } from 'styled-components';

/** For the small actions under a post or a comment, which should not compete with its text. */
export const quietStyle = css`
  display: inline-flex;
  align-items: center;
  gap: 5px;
  min-block-size: 30px;
  padding-inline: var(--space-2);
  border: 0;
  border-radius: var(--radius);
  background: none;
  color: var(--text-muted);
  font-size: var(--text-small);
  cursor: pointer;

  &:disabled {
    cursor: default;
  }
  &:hover:where(:not(:disabled)) {
    background: var(--surface-sunken);
    color: var(--text);
    text-decoration: none;
  }
  &[aria-pressed='true'] {
    background: var(--primary-soft);
    color: var(--link);
  }
  &[aria-pressed='true'] svg {
    fill: color-mix(in srgb, currentColor 30%, transparent);
  }
`;

export const QuietButton = styled.button.attrs({ type: 'button' })`
  ${quietStyle}
`;
