import { Stack } from '@askloom/sdk/ui';
import { styled } from 'styled-components';

/** Where there is room for a column of votes beside the text. */
export const ROOMY = '@media (min-width: 640px)';

/** A post's text and what follows it. Its vote buttons come after the text, and where there is room stand beside its top. */
export const VotedPart = styled(Stack)`
  position: relative;
  gap: inherit;

  ${ROOMY} {
    min-block-size: 104px;
    padding-inline-start: 52px;
  }
`;
