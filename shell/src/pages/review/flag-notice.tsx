import { DUPLICATE_REASON, type FlagDetails } from '@askloom/sdk/contract';
import { Alert, Stack, useTranslate } from '@askloom/sdk/ui';
import { Fragment, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Byline } from '../../shared/posts/byline';

const Note = styled.p`
  white-space: pre-line;
`;

export function FlagNotice({ flag, at }: { flag: FlagDetails; at: number }): ReactNode {
  const t = useTranslate();
  const { reason, other_flags: others } = flag;
  return (
    <Alert tone="warning">
      <Stack $gap={1}>
        <b>{reason.name}</b>
        {[{ ...flag, submit_at: at }, ...others.list].map(({ reason_content: text, ...raised }, index) => (
          <Fragment key={index}>
            {text && (
              <Note dir="auto">{reason.reason_type === DUPLICATE_REASON ? <a href={text}>{text}</a> : text}</Note>
            )}
            <Byline user={raised.submitter_user} did="flagged" at={raised.submit_at} />
          </Fragment>
        ))}
        {others.count > 0 && <p>{t('review.settles_all', { total: others.count + 1 })}</p>}
      </Stack>
    </Alert>
  );
}
