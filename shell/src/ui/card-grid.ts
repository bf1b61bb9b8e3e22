import { styled } from 'styled-components';

/** Cards of equal height, each with its last child at its foot. */
export const CardGrid = styled.div`
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(280px, 100%), 1fr));
  gap: var(--space-3);

  > * {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }
  > * > p {
    font-size: 0.875rem;
  }
  > * > :last-child {
    margin-block-start: auto;
  }
  h2 {
    font-size: 1.0625rem;
  }
`;
