import { Alert, Button, type RouteData, Row, Skeleton, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

/** Shows a route's data once it has come, and until then that it is on its way or why it is not. */
export function Loaded<Data>({
  from,
  children,
}: {
  from: RouteData<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const t = useTranslate();
  const { data, failure, reload } = from;
  if (data !== undefined) return children(data);
  if (!failure) return <Skeleton />;
  return (
    <Alert tone="danger">
      <Row $spread>
        {failure.msg}
        {![403, 404].includes(failure.code) && <Button onClick={reload}>{t('list.retry')}</Button>}
      </Row>
    </Alert>
  );
}
