import { Alert, Button, Link, Skeleton, Stack, useRouteData, useTranslate, type SlotProps } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { Settings } from '../settings';

export function ReplyPicker({ insert }: SlotProps['editor-dialog']): ReactNode {
  const t = useTranslate();
  const { data: replies, failure } = useRouteData<Settings['replies']>('GET replies');
  if (!replies) return failure ? <Alert tone="danger">{failure.msg}</Alert> : <Skeleton rows={2} />;

  return (
    <Stack $gap={2}>
      {replies.map(({ title, text }, index) => (
        <Button key={index} wide title={text} autoFocus={index === 0} onClick={() => insert(text)}>
          {title}
        </Button>
      ))}
      <Link to="/users/settings/example-editor">{t('manage')}</Link>
    </Stack>
  );
}
