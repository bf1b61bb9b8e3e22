import type { Reply } from '@askloom/sdk/contract';
import { Alert, Dialog, Form, isFailure, Muted, SubmitButton, TextAreaField, useCall } from '@askloom/sdk/ui';
import { useNotices, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { api } from '../../../api/api';
import { useAppDispatch } from '../../../app/store';

const POLL_MS = 400;

const Meter = styled.progress`
  inline-size: 100%;
  accent-color: var(--primary-fill);
`;

type Batch = Reply<'GET admin/users/batch'>;

export function AddUsersDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const dispatch = useAppDispatch();
  const { toast } = useNotices();
  const [batch, setBatch] = useState<Batch>();

  // This goes on after the dialog is closed, so that the admin still hears how it ended.
  const add = async (values: { users: string }): Promise<void> => {
    const { id } = await call('POST admin/users/batch', values);
    let latest: Batch | undefined;
    while (!latest || latest.status === 'running') {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      // The batch goes on through a reply that is lost, but not for someone who has been logged out.
      latest = await call('GET admin/users/batch', { id }).catch((error: unknown) => {
        if (isFailure(error) && error.code >= 400 && error.code < 500) throw error as unknown;
        return latest;
      });
      setBatch(latest);
    }
    if (latest.status === 'failed') return toast(latest.error, 'danger');
    dispatch(api.util.invalidateTags(['Users']));
    toast(t('admin.users.add.done'));
    onClose();
  };

  return (
    <Dialog title={t('admin.users.add.title')} onClose={onClose}>
      <Form initial={{ users: '' }} onSubmit={add}>
        {batch?.error && <Alert tone="danger">{batch.error}</Alert>}
        <TextAreaField
          name="users"
          label={t('admin.users.add.label')}
          help={t('admin.users.add.help')}
          rows={8}
          required
          spellCheck={false}
        />
        {batch?.status === 'running' && (
          <label>
            <Muted>{t('admin.users.add.progress', batch)}</Muted>
            <Meter value={batch.prepared} max={batch.total} />
          </label>
        )}
        <SubmitButton>{t('admin.users.add.title')}</SubmitButton>
      </Form>
    </Dialog>
  );
}
