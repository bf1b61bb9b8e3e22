// What the list of plugins and a plugin's own page both show.
import type { InstalledPlugin } from '@askloom/sdk/contract';
import { Alert, Badge, Button, ButtonLink, Muted, useNotices, useTranslate, type Tone } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Time } from '../../../ui/time';
import { Consent } from './consent';
import { pluginsApi } from './plugins-api';
import { LIVE } from './polling';

const TONES: Record<InstalledPlugin['status'], Tone> = {
  active: 'success',
  inactive: 'info',
  standby: 'info',
  outdated: 'warning',
  failing: 'danger',
};

interface PartProps {
  plugin: InstalledPlugin;
}

export function StatusBadge({ plugin: { status } }: PartProps): ReactNode {
  return <Badge $tone={TONES[status]}>{useTranslate()(`admin.plugins.status.${status}`)}</Badge>;
}

/** Its time is that of its line in the log, for as long as the log has it. */
function LastError({ plugin: { slug_name: slug, status, last_error: error } }: PartProps): ReactNode {
  const t = useTranslate();
  const { currentData: activity } = pluginsApi.useActivityQuery({ plugin_slug_name: slug }, LIVE);
  const line = activity?.log.findLast(({ level, message }) => level === 'error' && message.includes(error));
  return (
    <Alert tone={status === 'failing' ? 'danger' : 'warning'}>
      {t('admin.plugins.last_error', { error })}
      {line && (
        <Muted as="p">
          <Time at={line.at} />
        </Muted>
      )}
    </Alert>
  );
}

export function Facts({ plugin }: PartProps): ReactNode {
  const t = useTranslate();
  const facts = [
    plugin.slug_name,
    plugin.version,
    ...plugin.types.map((type) => t(`admin.plugins.type.${type}`)),
    ...plugin.capabilities.map((name) => t(`admin.plugins.capability.${name}`)),
  ];
  if (plugin.source !== 'archive') facts.push(t(`admin.plugins.source.${plugin.source}`));
  return <Muted>{facts.join(' · ')}</Muted>;
}

/** Whatever about it needs the admin's attention. */
export function Problems({ plugin }: PartProps): ReactNode {
  const t = useTranslate();
  return (
    <>
      {!plugin.runs_here && <Alert tone="warning">{t('admin.plugins.cannot_run')}</Alert>}
      {plugin.enabled && plugin.status === 'inactive' && <Alert>{t('admin.plugins.safe_mode')}</Alert>}
      {plugin.lacks_settings && <Alert tone="warning">{t('admin.plugins.lacks_settings')}</Alert>}
      {plugin.newer_version && <Alert>{t('admin.plugins.newer', { version: plugin.newer_version })}</Alert>}
      {plugin.last_error && <LastError plugin={plugin} />}
    </>
  );
}

export function RestartButton({ plugin }: PartProps): ReactNode {
  const t = useTranslate();
  const [setStatus, { isLoading }] = pluginsApi.useSetStatusOfPluginMutation();
  if (plugin.status !== 'failing' || !plugin.enabled) return null;
  return (
    <Button busy={isLoading} onClick={() => void setStatus({ plugin_slug_name: plugin.slug_name, enabled: true })}>
      {t('admin.plugins.restart')}
    </Button>
  );
}

/** Enabling shows what the plugin asks for first. In a list, where there are many, it is `quiet`. */
export function SwitchButton({ plugin, quiet }: PartProps & { quiet?: boolean }): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [setStatus, { isLoading }] = pluginsApi.useSetStatusOfPluginMutation();
  const { name, enabled, permissions, origins } = plugin;
  const text = (part: string): string => t(`admin.plugins.${enabled ? 'disable' : 'enable'}.${part}`, { name });

  const toggle = async (): Promise<void> => {
    const message = enabled ? (
      text('message')
    ) : (
      <Consent intro={text('message')} permissions={permissions} origins={origins} />
    );
    if (!(await ask({ title: text('title'), message, action: text('action'), destructive: enabled }))) return;
    const { error } = await setStatus({ plugin_slug_name: plugin.slug_name, enabled: !enabled });
    if (!error) toast(text('done'));
  };
  if (plugin.only_imports && !enabled)
    return <ButtonLink to="/admin/import">{t('admin.plugins.go_import')}</ButtonLink>;
  return (
    <Button
      variant={enabled || quiet ? 'secondary' : 'primary'}
      aria-label={`${text('action')} ${name}`}
      busy={isLoading}
      disabled={!plugin.runs_here && !enabled}
      onClick={() => void toggle()}
    >
      {text('action')}
    </Button>
  );
}
