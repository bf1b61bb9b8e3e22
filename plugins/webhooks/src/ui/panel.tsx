import {
  pageLocale,
  Alert,
  Badge,
  Button,
  Card,
  formatDate,
  Muted,
  Pager,
  Stack,
  Table,
  type Tone,
  useAddress,
  useNotices,
  useRouteCall,
  useRouteData,
  useSiteInfo,
  useTranslate,
} from '@askloom/sdk/ui';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import styled from 'styled-components';
import type { Delivery, DeliveryPage, EndpointView } from '../types';

const REFRESH_MS = 3000;
const TONES: Record<Delivery['status'], Tone> = {
  waiting: 'warning',
  delivered: 'success',
  failed: 'danger',
  withheld: 'info',
  skipped: 'info',
};

const Wrapping = styled(Stack)`
  overflow-wrap: anywhere;

  code {
    user-select: all;
  }
`;

/** On a phone, two columns of prose would each be a few letters wide, so a delivery's outcome goes under its event. */
const Log = styled(Table)`
  table-layout: fixed;

  @media (width < 600px) {
    thead {
      display: none;
    }
    td {
      display: block;
      padding-inline: 0;
    }
    td:first-child {
      padding-block-end: 0;
      border: 0;
    }
  }
`;

/** The shell shows a call's failure, and this shows the receiver's. */
function SendButton({
  route,
  url,
  label,
  onSent,
}: {
  route: string;
  url?: string;
  label: string;
  onSent: () => void;
}): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const { toast } = useNotices();
  const [busy, setBusy] = useState(false);
  const send = async (): Promise<void> => {
    setBusy(true);
    const sent = await call<Delivery>(route, { url }).catch(() => undefined);
    if (sent?.status === 'waiting') toast(t('panel.slow'), 'info');
    else if (sent)
      toast(
        [t(`status.${sent.status}`), sent.outcome, sent.reply].filter(Boolean).join(': '),
        sent.status === 'delivered' ? 'success' : 'danger',
      );
    setBusy(false);
    onSent();
  };
  return (
    <Button busy={busy} onClick={() => void send()}>
      {label}
    </Button>
  );
}

function EndpointCard({ endpoint, onChange }: { endpoint: EndpointView; onChange: () => void }): ReactNode {
  const { url, label, secret, pausedBy, unknownTags, spaces, unknownSpaces } = endpoint;
  const t = useTranslate();
  const call = useRouteCall();
  const { ask } = useNotices();
  const renew = async (): Promise<void> => {
    if (
      await ask({
        title: t('panel.renew'),
        message: t('panel.confirm_renew'),
        action: t('panel.renew'),
        destructive: true,
      })
    )
      await call('DELETE secret', { url }).then(onChange, () => undefined);
  };
  return (
    <Card>
      <Stack $gap={2}>
        <div>
          <b dir="auto">{label}</b>
          <Muted as="div">{url}</Muted>
        </div>
        {pausedBy && (
          <Alert tone="danger">
            <Stack $gap={2}>
              <p>{t('panel.paused', { reply: pausedBy })}</p>
              <Button onClick={() => void call('POST resume', { url }).then(onChange, () => undefined)}>
                {t('panel.resume')}
              </Button>
            </Stack>
          </Alert>
        )}
        {unknownTags.length > 0 && (
          <Alert tone="warning">{t('panel.unknown_tags', { tags: unknownTags.join(', ') })}</Alert>
        )}
        {spaces.length > 0 && <p>{t('panel.spaces', { spaces: spaces.join(', ') })}</p>}
        {unknownSpaces.length > 0 && (
          <Alert tone="warning">{t('panel.unknown_spaces', { spaces: unknownSpaces.join(', ') })}</Alert>
        )}
        <details>
          <summary>{t('panel.secret')}</summary>
          <p>
            <code>{secret}</code>
          </p>
          <Button onClick={() => void renew()}>{t('panel.renew')}</Button>
        </details>
        <SendButton route="POST test" url={url} label={t('panel.test')} onSent={onChange} />
      </Stack>
    </Card>
  );
}

function DeliveryRow({ delivery, onSent }: { delivery: DeliveryPage['list'][number]; onSent: () => void }): ReactNode {
  const t = useTranslate();
  const when = formatDate(delivery.at / 1000, pageLocale(), useSiteInfo().interface.time_zone, true);
  return (
    <tr>
      <td>
        <b>{t(`events.${delivery.event}`)}</b> <bdi>{delivery.title}</bdi>
        <Muted as="div">
          <bdi>{delivery.label ?? t('panel.removed', { host: new URL(delivery.url).host })}</bdi> · {when}
        </Muted>
      </td>
      <td>
        <Stack $gap={1}>
          <div>
            <Badge $tone={TONES[delivery.status]}>{t(`status.${delivery.status}`)}</Badge>{' '}
            <Muted>
              {[delivery.outcome, delivery.reply, t('panel.tries', { tries: delivery.tries })]
                .filter(Boolean)
                .join(' · ')}
            </Muted>
          </div>
          <SendButton route={`POST deliveries/${delivery.id}`} label={t('panel.again')} onSent={onSent} />
        </Stack>
      </td>
    </tr>
  );
}

export function Panel(): ReactNode {
  const t = useTranslate();
  const page = Number(useAddress().query.get('page')) || 1;
  const { data: endpoints, reload: reloadEndpoints } = useRouteData<EndpointView[]>('GET endpoints');
  const { data: log, failure, reload: reloadLog } = useRouteData<DeliveryPage>('GET deliveries', { page });
  const reload = useCallback(() => (reloadEndpoints(), reloadLog()), [reloadEndpoints, reloadLog]);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [reload]);

  return (
    <Wrapping as="section">
      <h2>{t('panel.title')}</h2>
      {failure && <Alert tone="danger">{failure.msg}</Alert>}
      {endpoints?.map((endpoint) => (
        <EndpointCard key={endpoint.url} endpoint={endpoint} onChange={reload} />
      ))}
      {log?.count === 0 && <Muted>{t('panel.none')}</Muted>}
      {log && log.count > 0 && (
        <>
          <Log>
            <thead>
              <tr>
                <th>{t('panel.what')}</th>
                <th>{t('panel.outcome')}</th>
              </tr>
            </thead>
            <tbody>
              {log.list.map((delivery) => (
                <DeliveryRow key={delivery.id} delivery={delivery} onSent={reload} />
              ))}
            </tbody>
          </Log>
          <Pager page={page} size={log.size} count={log.count} />
        </>
      )}
    </Wrapping>
  );
}
