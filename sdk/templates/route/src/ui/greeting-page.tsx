import { Alert, Form, Skeleton, Stack, SubmitButton, useRouteCall, useRouteData, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

export function GreetingPage(): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const { data, failure, reload } = useRouteData<{ greeting: string; waves: number }>('GET greeting');
  if (!data) return failure ? <Alert tone="danger">{failure.msg}</Alert> : <Skeleton />;

  return (
    <Stack>
      <h1>{data.greeting}</h1>
      <p>{t('waves', { count: data.waves })}</p>
      <Form initial={{}} onSubmit={() => call('POST wave').then(reload)}>
        <SubmitButton>{t('wave')}</SubmitButton>
      </Form>
    </Stack>
  );
}
