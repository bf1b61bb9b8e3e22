import {
  pageLocale,
  Alert,
  Button,
  Muted,
  Skeleton,
  Stack,
  useRouteCall,
  useRouteData,
  useTranslate,
} from '@askloom/sdk/ui';
import { type ReactNode, useEffect } from 'react';
import styled from 'styled-components';
import type { IndexStatus, Status } from '../types';

const POLL_MS = 3000;

const Bar = styled.progress`
  inline-size: 100%;
  accent-color: var(--primary-fill);
`;

const timeOf = (at: number): string =>
  new Date(at).toLocaleString(pageLocale(), { dateStyle: 'medium', timeStyle: 'short' });
const numberOf = (count: number): string => count.toLocaleString(pageLocale());

function Progress({
  index: { embedded, waiting, rejected, isSweeping, pausedUntil },
}: {
  index: IndexStatus;
}): ReactNode {
  const t = useTranslate();
  const total = embedded + waiting + rejected;
  const state = pausedUntil ? 'paused' : isSweeping ? 'sweeping' : waiting > 0 ? 'embedding' : 'current';
  return (
    <Stack $gap={1}>
      <p>{t('status.embedded', { embedded: numberOf(embedded), total: numberOf(total) })}</p>
      {state !== 'current' && (
        <Bar aria-label={t('settings.by_meaning.title')} value={embedded + rejected} max={total || 1} />
      )}
      <Muted>{t(`status.${state}`, { time: timeOf(pausedUntil ?? 0) })}</Muted>
      {rejected > 0 && <Muted>{t('status.rejected', { count: rejected })}</Muted>}
    </Stack>
  );
}

export function StatusPanel(): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const { data, failure, reload } = useRouteData<Status>('GET status');
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), POLL_MS);
    return () => clearInterval(timer);
  }, [reload]);

  return (
    <Stack as="section" $gap={3}>
      <h2>{t('status.title')}</h2>
      {failure && <Alert tone="danger">{failure.msg}</Alert>}
      {!data && !failure && <Skeleton rows={2} />}
      {data && (
        <>
          {data.index ? <Progress index={data.index} /> : <p>{t('status.no_index')}</p>}
          <p>
            {data.summaries
              ? t('status.summaries', { used: numberOf(data.summaries.used), budget: numberOf(data.summaries.budget) })
              : t('status.no_summaries')}
          </p>
          {data.problems.map(({ task, message, at }) => (
            <Alert key={task} tone="warning">
              <strong>{t(`status.problem.${task}`, { time: timeOf(at) })}</strong>
              <p dir="auto">{message}</p>
            </Alert>
          ))}
          {data.problems.length > 0 && (
            <Button onClick={() => void call('POST retry').then(reload, () => undefined)}>{t('status.retry')}</Button>
          )}
        </>
      )}
    </Stack>
  );
}
