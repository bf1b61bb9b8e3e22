import { isFailure, useCall, useTranslate } from '@askloom/sdk/ui';
import { useSyncExternalStore } from 'react';
import { api } from '../../../runtime/api';
import { useAppDispatch } from '../../../runtime/store';
import { sendFile } from './send-file';

interface UploadState {
  isSending?: boolean;
  error?: string;
}

// Outside React, so that an upload goes on while the admin looks at other pages.
const IDLE: UploadState = {};
let state = IDLE;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function setState(next: UploadState): void {
  state = next;
  for (const listener of listeners) listener();
}

const holdPage = (event: Event): void => event.preventDefault();

export const forgetUploadError = (): void => setState({ isSending: state.isSending });

export function useUpload(): UploadState & { send: (file: File) => Promise<void> } {
  const t = useTranslate();
  const call = useCall();
  const dispatch = useAppDispatch();
  const onChange = (): void => void dispatch(api.util.invalidateTags(['Settings']));
  const send = async (file: File): Promise<void> => {
    if (state.isSending) return;
    if (file.size === 0) return setState({ error: t('admin.import.empty_file', { name: file.name }) });
    setState({ isSending: true });
    addEventListener('beforeunload', holdPage);
    let error: string | undefined;
    try {
      await sendFile(call, file, onChange);
    } catch (failure) {
      if (!isFailure(failure)) throw failure;
      // That it was discarded shows by itself.
      if (failure.reason !== 'error.import.changed') error = failure.msg;
    } finally {
      removeEventListener('beforeunload', holdPage);
      setState({ error });
      onChange();
    }
  };
  return {
    ...useSyncExternalStore(
      subscribe,
      () => state,
      () => IDLE,
    ),
    send,
  };
}
