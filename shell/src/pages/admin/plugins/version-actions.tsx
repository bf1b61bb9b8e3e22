import type { InstalledPlugin } from '@askloom/sdk/contract';
import {
  Button,
  ButtonLink,
  CheckboxField,
  Dialog,
  Form,
  isFailure,
  Row,
  SubmitButton,
  useNavigate,
  useNotices,
  useTranslate,
} from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { PATHS } from '../../../runtime/paths';
import { useWithConsent } from './consent';
import { pluginsApi } from './plugins-api';
import { useInstall } from './use-install';

function RollBackButton({
  plugin,
  previous,
}: {
  plugin: InstalledPlugin;
  previous: NonNullable<InstalledPlugin['previous']>;
}): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const withConsent = useWithConsent();
  const [rollBack, { isLoading }] = pluginsApi.useRollBackPluginMutation();
  const text = (part: string): string =>
    t(`admin.plugins.roll_back.${part}`, { name: plugin.name, version: previous.version });

  const run = async (): Promise<void> => {
    if (
      !(await ask({
        title: text('title'),
        message: text(previous.loses_data ? 'loses_data' : 'keeps_data'),
        action: text('confirm'),
        destructive: previous.loses_data,
      }))
    )
      return;
    try {
      const done = await withConsent((accept) => rollBack({ plugin_slug_name: plugin.slug_name, accept }).unwrap());
      if (done !== undefined) toast(text('done'));
    } catch (error) {
      if (!isFailure(error)) throw error;
      toast(error.msg, 'danger');
    }
  };
  return (
    <Button busy={isLoading} onClick={() => void run()}>
      {text('action')}
    </Button>
  );
}

function RemoveDialog({ plugin, onClose }: { plugin: InstalledPlugin; onClose: () => void }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { toast } = useNotices();
  const [remove] = pluginsApi.useRemoveMutation();
  const text = (part: string): string => t(`admin.plugins.remove.${part}`, { name: plugin.name });

  const submit = async ({ purge }: { purge: boolean }): Promise<void> => {
    await remove({ plugin_slug_name: plugin.slug_name, purge }).unwrap();
    toast(text('done'));
    navigate(PATHS.plugins);
  };
  return (
    <Dialog title={text('title')} onClose={onClose}>
      <Form initial={{ purge: false }} onSubmit={submit}>
        <p>{text('message')}</p>
        <CheckboxField name="purge" label={text('purge')} help={text('purge_help')} />
        <SubmitButton variant="danger">{text('action')}</SubmitButton>
      </Form>
    </Dialog>
  );
}

/** For a plugin that came from an archive. */
export function VersionActions({ plugin }: { plugin: InstalledPlugin }): ReactNode {
  const t = useTranslate();
  const { install, busy } = useInstall();
  const [removing, setRemoving] = useState(false);
  return (
    <Row>
      {plugin.newer_version && (
        <Button variant="primary" busy={busy} onClick={() => void install({ slug_name: plugin.slug_name })}>
          {t('admin.plugins.upgrade_to', { version: plugin.newer_version })}
        </Button>
      )}
      <ButtonLink to={PATHS.addPlugins}>{t('admin.plugins.other_version')}</ButtonLink>
      {plugin.previous && <RollBackButton plugin={plugin} previous={plugin.previous} />}
      <Button onClick={() => setRemoving(true)}>{t('admin.plugins.remove.action')}</Button>
      {removing && <RemoveDialog plugin={plugin} onClose={() => setRemoving(false)} />}
    </Row>
  );
}
