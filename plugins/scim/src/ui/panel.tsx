import {
  pageLocale,
  Alert,
  Button,
  Card,
  type Failure,
  Muted,
  Row,
  Skeleton,
  Stack,
  useNotices,
  useRouteCall,
  useRouteData,
  useTranslate,
} from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import styled from 'styled-components';
import type { Status } from '../types';

const Value = styled.code`
  overflow-wrap: anywhere;
  user-select: all;
`;

function Copyable({ name, value }: { name: string; value: string }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      toast(t('panel.copied'));
    } catch {
      // There is no clipboard without https.
      toast(t('panel.not_copied'), 'info');
    }
  };
  return (
    <Row $spread>
      <div>
        <Muted as="div">{name}</Muted>
        <Value dir="ltr">{value}</Value>
      </div>
      <Button aria-label={t('panel.copy_named', { name })} onClick={() => void copy()}>
        {t('panel.copy')}
      </Button>
    </Row>
  );
}

function Token({ madeAt, reload }: { madeAt: number | null; reload: () => void }): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const { ask, toast } = useNotices();
  const [token, setToken] = useState<string>();
  const [running, setRunning] = useState<string>();

  const run = async (route: string, action: string): Promise<void> => {
    if (running) return;
    if (madeAt && !(await ask({ title: action, message: t('panel.stops'), action, destructive: true }))) return;
    setRunning(route);
    try {
      setToken((await call<{ token: string } | null>(route, {}, { quiet: true }))?.token);
      reload();
    } catch (failure) {
      toast((failure as Failure).msg, 'danger');
    } finally {
      setRunning(undefined);
    }
  };
  const [make, revoke] = [t(madeAt ? 'panel.replace' : 'panel.make'), t('panel.revoke')];
  const date = new Date(madeAt ?? 0).toLocaleDateString(pageLocale(), { dateStyle: 'long' });
  return (
    <>
      {token && <Copyable name={t('panel.token')} value={token} />}
      {token ? (
        <Alert tone="warning">{t('panel.once')}</Alert>
      ) : (
        <div>{t(madeAt ? 'panel.made' : 'panel.no_token', { date })}</div>
      )}
      <Row>
        <Button
          variant={madeAt ? undefined : 'primary'}
          busy={running === 'POST token'}
          onClick={() => void run('POST token', make)}
        >
          {make}
        </Button>
        {madeAt && (
          <Button busy={running === 'DELETE token'} onClick={() => void run('DELETE token', revoke)}>
            {revoke}
          </Button>
        )}
      </Row>
    </>
  );
}

export function Panel(): ReactNode {
  const t = useTranslate();
  const { data: status, failure, reload } = useRouteData<Status>('GET status');
  return (
    <Stack as="section">
      <h2>{t('panel.title')}</h2>
      {failure && <Alert tone="danger">{failure.msg}</Alert>}
      {!status && !failure && <Skeleton />}
      {status && (
        <Card>
          <Stack>
            <div>{t('panel.help')}</div>
            {!status.address.startsWith('https:') && <Alert tone="warning">{t('panel.needs_https')}</Alert>}
            <Copyable name={t('panel.address')} value={status.address} />
            <Token madeAt={status.tokenMadeAt} reload={reload} />
            <Muted as="div">{t('panel.counts', { users: status.users, groups: status.groups })}</Muted>
          </Stack>
        </Card>
      )}
    </Stack>
  );
}
