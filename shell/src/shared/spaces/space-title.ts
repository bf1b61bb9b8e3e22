import { styled } from 'styled-components';

/** Holds a `SpaceName` where it is a heading, or the first cell of a row. */
export const SpaceTitle = styled.span`
  display: flex;
  align-items: baseline;
  gap: var(--space-2);
  min-inline-size: 0;
  overflow-wrap: anywhere;

  > span {
    flex: none;
  }
  > svg {
    inline-size: 0.8em;
    block-size: 0.8em;
    color: var(--text-muted);
  }
`;
