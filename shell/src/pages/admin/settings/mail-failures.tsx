import type { Reply } from '@askloom/sdk/contract';
import { Alert, Muted, Stack, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { pageIn } from '../../../ui/query-values';
import { Time } from '../../../ui/time';
import { adminApi, POLLED } from '../admin-api';
import { LIST_PAGE_SIZE, type ListColumn, ListTable } from '../list-table';

type Bounce = Reply<'GET admin/mail/failures'>['list'][number];

const Wrapping = styled(Stack)`
  overflow-wrap: anywhere;
`;

function BounceCell({ bounce: { address, subject, reply } }: { bounce: Bounce }): ReactNode {
  return (
    <>
      <b>{address}</b>
      <div>{reply}</div>
      <Muted as="div" dir="auto">
        {subject}
      </Muted>
    </>
  );
}

/** The mail that waits and the mail that bounced. While there is neither, it shows nothing. */
export function MailFailures(): ReactNode {
  const t = useTranslate();
  const query = adminApi.useMailFailuresQuery({ page: pageIn(useAddress().query), page_size: LIST_PAGE_SIZE }, POLLED);
  const columns: ListColumn<Bounce>[] = [
    { title: t('admin.smtp.bounces.address'), cell: (bounce) => <BounceCell bounce={bounce} /> },
    { title: t('admin.smtp.bounces.times'), cell: ({ times }) => times, minor: true },
    { title: t('admin.smtp.bounces.last'), cell: (bounce) => <Time at={bounce.last_at} /> },
  ];
  if (!query.data) return null;

  const { count, unsent } = query.data;
  return (
    <>
      {unsent.count > 0 && (
        <Alert tone="warning">
          <Wrapping $gap={1}>
            <p>{t('admin.smtp.unsent', { count: unsent.count })}</p>
            <Muted>{unsent.error}</Muted>
          </Wrapping>
        </Alert>
      )}
      {count > 0 && (
        <details>
          <summary>{t('admin.smtp.bounces.title', { count })}</summary>
          <Stack $gap={2}>
            <Muted as="p">{t('admin.smtp.bounces.help')}</Muted>
            <ListTable
              query={query}
              columns={columns}
              idOf={({ address }) => address}
              empty={t('admin.smtp.bounces.none')}
            />
          </Stack>
        </details>
      )}
    </>
  );
}
