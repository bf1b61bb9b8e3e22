import type { Reply } from '@askloom/sdk/contract';
import {
  Alert,
  Button,
  Dialog,
  Form,
  isFailure,
  Muted,
  Row,
  SubmitButton,
  TextAreaField,
  useCall,
} from '@askloom/sdk/ui';
import { type FormControls, useFormValues, useNotices, useTranslate } from '@askloom/sdk/ui';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { styled } from 'styled-components';
import { api } from '../../../runtime/api';
import { useAppDispatch } from '../../../runtime/store';
import { UsersPreview, type PreviewedUsers } from './users-preview';

const POLL_MS = 400;

const Meter = styled.progress`
  inline-size: 100%;
  accent-color: var(--primary-fill);
`;

interface Values {
  users: string;
  /** Who each account's namesake is, by its place in the preview. */
  chosen: (string | undefined)[];
}

type Batch = Reply<'GET admin/users/batch'>;

/** A box has no line numbers, so the line that a refusal names first is selected and brought into view. */
function showLine(area: HTMLTextAreaElement, refusal: string): void {
  const lines = area.value.split('\n');
  const index = Number(/\d+/.exec(refusal)?.[0]) - 1;
  const line = lines[index];
  if (line === undefined) return;
  const start = lines.slice(0, index).reduce((sum, before) => sum + before.length + 1, 0);
  area.setSelectionRange(start, start + line.length);
  area.focus();
  area.scrollTo(0, (area.scrollHeight * (index + 0.5)) / lines.length - area.clientHeight / 2);
}

function Submit({ preview }: { preview?: PreviewedUsers }): ReactNode {
  const t = useTranslate();
  const { chosen } = useFormValues<Values>();
  return (
    <SubmitButton disabled={preview?.some(({ namesakes }, index) => namesakes && !chosen[index])}>
      {t(preview ? 'admin.users.add.title' : 'admin.users.add.preview')}
    </SubmitButton>
  );
}

export function AddUsersDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const dispatch = useAppDispatch();
  const { toast } = useNotices();
  const [batch, setBatch] = useState<Batch>();
  const [preview, setPreview] = useState<PreviewedUsers>();
  const box = useRef<HTMLDivElement>(null);

  const backToList = (): HTMLTextAreaElement | undefined => {
    // A hidden box cannot take the focus.
    flushSync(() => setPreview(undefined));
    const area = box.current?.querySelector('textarea') ?? undefined;
    area?.focus();
    return area;
  };
  const pointAtLine = (error: unknown): never => {
    const area = backToList();
    if (area && isFailure(error) && error.reason === 'error.user.bad_line') showLine(area, error.msg);
    throw error;
  };

  const check = async ({ users }: Values, { reset }: FormControls<Values>): Promise<void> => {
    setBatch(undefined);
    const previewed = await call('POST admin/users/preview', { users }).catch(pointAtLine);
    reset({ users, chosen: [] });
    setPreview(previewed);
  };

  // This goes on after the dialog is closed, so that the admin still hears how it ended.
  const add = async ({ users, chosen }: Values): Promise<void> => {
    const namesakes = preview?.flatMap(({ line }, index) => (chosen[index] ? { line, user_id: chosen[index] } : []));
    const { id } = await call('POST admin/users/batch', { users, namesakes }).catch(pointAtLine);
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
    // If it was closed, the one that is open now holds another list.
    if (box.current) onClose();
  };

  return (
    <Dialog title={t('admin.users.add.title')} onClose={onClose}>
      <Form initial={{ users: '', chosen: [] }} onSubmit={preview ? add : check}>
        {batch?.error && <Alert tone="danger">{batch.error}</Alert>}
        <div ref={box} hidden={preview !== undefined}>
          <TextAreaField
            name="users"
            label={t('admin.users.add.label')}
            help={t('admin.users.add.help')}
            rows={8}
            required
            spellCheck={false}
            wrap="off"
          />
        </div>
        {preview && <UsersPreview users={preview} />}
        {batch?.status === 'running' && (
          <label>
            <Muted>{t('admin.users.add.progress', batch)}</Muted>
            <Meter value={batch.prepared} max={batch.total} />
          </label>
        )}
        <Row>
          {preview && batch?.status !== 'running' && <Button onClick={backToList}>{t('admin.users.add.back')}</Button>}
          <Submit preview={preview} />
        </Row>
      </Form>
    </Dialog>
  );
}
