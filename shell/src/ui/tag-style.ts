import { css } from 'styled-components';

export const tagStyle = css`
  display: inline-block;
  max-inline-size: 100%;
  padding: 2px var(--space-2);
  border-radius: var(--radius);
  background: var(--primary-soft);
  color: var(--link);
  font-size: var(--text-small);
  line-height: 20px;
`;
