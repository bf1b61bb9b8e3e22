import { DUPLICATE_REASON, type FlagDetails } from '@askloom/sdk/contract';
import { Alert, Stack } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Byline } from '../../shared/posts/byline';

const Note = styled.p`
  white-space: pre-line;
`;

export function FlagNotice({
  flag: { reason, reason_content: text, submitter_user: flagger },
  at,
}: {
  flag: FlagDetails;
  at: number;
}): ReactNode {
  return (
    <Alert tone="warning">
      <Stack $gap={1}>
        <b>{reason.name}</b>
        {text && <Note dir="auto">{reason.reason_type === DUPLICATE_REASON ? <a href={text}>{text}</a> : text}</Note>}
        <Byline user={flagger} did="flagged" at={at} />
      </Stack>
    </Alert>
  );
}
