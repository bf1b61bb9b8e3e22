import {
  Alert,
  Button,
  Card,
  Muted,
  Row,
  Skeleton,
  Stack,
  useNotices,
  useRouteData,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import styled from 'styled-components';
import type { Addresses } from '../types';

const NAMES: Addresses = { slack: 'Slack', mattermost: 'Mattermost' };
const STEPS = ['create', 'command', 'secret', 'try'];

const Steps = styled.ol`
  margin: 0;
  padding-inline-start: 1.5em;
`;

const Address = styled.code`
  overflow-wrap: anywhere;
  user-select: all;
`;

function ServiceCard({ service, address }: { service: keyof Addresses; address: string }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      toast(t('panel.copied'));
    } catch {
      // There is no clipboard without https.
      toast(t('panel.not_copied'), 'info');
    }
  };
  return (
    <Card>
      <Stack $gap={2}>
        <h3>{NAMES[service]}</h3>
        {service === 'slack' && !address.startsWith('https:') && <Alert tone="warning">{t('panel.needs_https')}</Alert>}
        <Steps>
          {STEPS.map((step) => (
            <li key={step}>{t(`panel.${service}.${step}`)}</li>
          ))}
        </Steps>
        <Row $spread>
          <div>
            <Muted as="div">{t('panel.address')}</Muted>
            <Address>{address}</Address>
          </div>
          <Button onClick={() => void copy()}>{t('panel.copy')}</Button>
        </Row>
      </Stack>
    </Card>
  );
}

export function Panel(): ReactNode {
  const t = useTranslate();
  const { data: addresses, failure } = useRouteData<Addresses>('GET addresses');
  return (
    <Stack as="section">
      <h2>{t('panel.title')}</h2>
      {failure && <Alert tone="danger">{failure.msg}</Alert>}
      {!addresses && !failure && <Skeleton />}
      {addresses &&
        (['slack', 'mattermost'] as const).map((service) => (
          <ServiceCard key={service} service={service} address={addresses[service]} />
        ))}
    </Stack>
  );
}
