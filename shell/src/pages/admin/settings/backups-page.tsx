import type { Reply } from '@askloom/sdk/contract';
import {
  Alert,
  Button,
  formatDate,
  Muted,
  Row,
  SelectField,
  Table,
  TextField,
  useNotices,
  useSiteInfo,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { api, read, write } from '../../../runtime/api';
import { Loaded } from '../../../ui/loaded';
import { useLocale } from '../../../ui/time';
import { FRESH } from '../admin-api';
import { useSettingOptions } from '../use-setting-options';
import { SettingsPage, useFieldTexts } from './settings-page';

const POLL_MS = 1000;

const backupsApi = api.injectEndpoints({
  endpoints: (build) => ({
    backups: read(build, 'GET admin/backups', { tags: ['Settings'] }),
    makeBackup: write(build, 'POST admin/backup', { tags: ['Settings'] }),
    deleteBackup: write(build, 'DELETE admin/backup', { tags: ['Settings'] }),
    linkToBackup: write(build, 'POST admin/backup/link'),
  }),
});

function BackupRow({
  backup: { name, bytes, scheduled, created_at: at },
}: {
  backup: Reply<'GET admin/backups'>['list'][number];
}): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const { ask } = useNotices();
  const [link] = backupsApi.useLinkToBackupMutation();
  const [remove] = backupsApi.useDeleteBackupMutation();
  const date = formatDate(at, locale, useSiteInfo().interface.time_zone, true);
  const size = new Intl.NumberFormat(locale, { style: 'unit', unit: 'megabyte', maximumFractionDigits: 2 }).format(
    bytes / 2 ** 20,
  );

  const download = async (): Promise<void> => {
    const { data } = await link({ name });
    // The site may be open under another host than the one in its settings.
    if (data) location.assign(data.url.replace(/^\w+:\/\/[^/]+/, ''));
  };
  const confirmRemoval = async (): Promise<void> => {
    const action = t('admin.backups.delete');
    if (await ask({ title: action, message: t('admin.backups.confirm_delete', { date }), action, destructive: true }))
      await remove({ name });
  };

  return (
    <tr>
      <td>
        {date}
        <Muted as="div">{t(scheduled ? 'admin.backups.scheduled' : 'admin.backups.manual', { size })}</Muted>
      </td>
      <td>
        <Row>
          <Button onClick={() => void download()}>{t('admin.backups.download')}</Button>
          <Button onClick={() => void confirmRemoval()}>{t('admin.backups.delete')}</Button>
        </Row>
      </td>
    </tr>
  );
}

function Shelf(): ReactNode {
  const t = useTranslate();
  const [make] = backupsApi.useMakeBackupMutation();
  const isRunning = backupsApi.endpoints.backups.useQueryState().data?.running;
  const query = backupsApi.useBackupsQuery(undefined, { ...FRESH, pollingInterval: isRunning ? POLL_MS : 0 });
  return (
    <Loaded query={query}>
      {({ list, running, error }) => (
        <>
          <p>{t('admin.backups.message')}</p>
          {error && <Alert tone="danger">{t('admin.backups.failed', { error })}</Alert>}
          <Button variant="primary" busy={running} onClick={() => void make()}>
            {t(running ? 'admin.backups.running' : 'admin.backups.make')}
          </Button>
          {list.length === 0 ? (
            <Muted>{t('admin.backups.none')}</Muted>
          ) : (
            <Table>
              <tbody>
                {list.map((backup) => (
                  <BackupRow key={backup.name} backup={backup} />
                ))}
              </tbody>
            </Table>
          )}
          <h2>{t('admin.backups.schedule')}</h2>
        </>
      )}
    </Loaded>
  );
}

export function BackupsPage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('backups');
  const options = useSettingOptions();
  return (
    <SettingsPage
      title={t('admin.backups.title')}
      lead={<Shelf />}
      path="admin/setting/backups"
      toValues={({ every, keep }) => ({ every, keep: String(keep) })}
      toInput={({ every, keep }) => ({ every, keep: Number(keep) })}
    >
      {() => (
        <>
          <SelectField {...field('every')} options={options.every} />
          <TextField {...field('keep')} required range={{ min: 1, max: 365 }} />
        </>
      )}
    </SettingsPage>
  );
}
