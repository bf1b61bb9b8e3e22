import type { InstalledPlugin } from '@askloom/sdk/contract';
import { Alert, Badge, Button, Card, Muted, Row, Stack, useNotices, useTranslate, type Tone } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { usePage } from '../../app/use-page';
import { Loaded } from '../errors/loaded';
import { adminApi, FRESH } from './admin-api';

const TONES: Record<InstalledPlugin['status'], Tone> = {
  active: 'success',
  inactive: 'info',
  standby: 'info',
  outdated: 'warning',
  failing: 'danger',
};

function PluginCard({ plugin }: { plugin: InstalledPlugin }): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [setStatus, { isLoading }] = adminApi.useSetPluginStatusMutation();
  const { name, enabled, status } = plugin;
  const action = t(enabled ? 'admin.plugins.disable' : 'admin.plugins.enable');

  const toggle = async (): Promise<void> => {
    const question = {
      title: t('admin.plugins.confirm', { name }),
      message: t('admin.plugins.confirm_message'),
      action,
      destructive: true,
    };
    if (enabled && !(await ask(question))) return;
    const { error } = await setStatus({ plugin_slug_name: plugin.slug_name, enabled: !enabled });
    if (!error) toast(t(enabled ? 'admin.plugins.disabled' : 'admin.plugins.enabled', { name }));
  };
  return (
    <Card as="article" data-plugin={plugin.slug_name}>
      <Stack $gap={2}>
        <Row $spread>
          <Row>
            <h2>{name}</h2>
            <Badge $tone={TONES[status]}>{t(`admin.plugins.status.${status}`)}</Badge>
          </Row>
          <Button busy={isLoading} disabled={status === 'outdated' && !enabled} onClick={() => void toggle()}>
            {action}
          </Button>
        </Row>
        <p>{plugin.description}</p>
        <Muted>
          {[plugin.slug_name, plugin.version, ...plugin.types.map((type) => t(`admin.plugins.type.${type}`))].join(
            ' · ',
          )}
        </Muted>
        {plugin.last_error && (
          <Alert tone="warning">{t('admin.plugins.last_error', { error: plugin.last_error })}</Alert>
        )}
      </Stack>
    </Card>
  );
}

export function PluginsPage(): ReactNode {
  const t = useTranslate();
  usePage(t('admin.plugins.title'));
  return (
    <Stack>
      <h1>{t('admin.plugins.title')}</h1>
      <Loaded query={adminApi.usePluginsQuery({}, FRESH)}>
        {(plugins) => plugins.map((plugin) => <PluginCard key={plugin.slug_name} plugin={plugin} />)}
      </Loaded>
    </Stack>
  );
}
