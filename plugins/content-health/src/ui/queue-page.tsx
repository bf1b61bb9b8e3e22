import {
  Alert,
  Button,
  EmptyState,
  Pager,
  Skeleton,
  Stack,
  Tabs,
  useAddress,
  useRouteData,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { type ListName, LISTS, PAGE_SIZE, type Queue } from '../queue-item';
import { QueueRow } from './queue-row';

function Items({ show, page }: { show: ListName; page: number }): ReactNode {
  const t = useTranslate();
  const { data, failure, reload } = useRouteData<Queue>('GET queue', { show, page });
  if (failure)
    return (
      <Alert tone="danger">
        {failure.msg} <Button onClick={reload}>{t('page.retry')}</Button>
      </Alert>
    );
  if (!data) return <Skeleton />;
  if (data.count === 0) return <EmptyState title={t(`empty.${show}`)} message={t('empty.help')} />;
  return (
    <>
      <div>
        {data.list.map((item) => (
          <QueueRow key={item.post.id} item={item} />
        ))}
      </div>
      <Pager page={data.page} size={PAGE_SIZE} count={data.count} />
    </>
  );
}

export function QueuePage(): ReactNode {
  const t = useTranslate();
  const { query } = useAddress();
  const show = LISTS.find((name) => name === query.get('tab')) ?? 'due';
  const page = /^[1-9]\d{0,2}$/.test(query.get('page') ?? '') ? Number(query.get('page')) : 1;
  return (
    <Stack>
      <h1>{t('page.title')}</h1>
      <p>{t('page.lead')}</p>
      <Tabs
        label={t('page.title')}
        current={show}
        options={LISTS.map((value) => ({ value, label: t(`tab.${value}`) }))}
      />
      <Items key={show} show={show} page={page} />
    </Stack>
  );
}
