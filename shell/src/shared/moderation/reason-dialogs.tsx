import { DUPLICATE_REASON, type Input } from '@askloom/sdk/contract';
import { Alert, Dialog, useCall, useNotices, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { FormDialog } from '../../ui/form-dialog';
import { useDenialReason } from '../posts/use-denial-reason';
import { ReasonFields } from './reason-fields';
import { threadApi } from '../posts/thread-api';

interface ReasonDialogProps {
  title: string;
  action: string;
  purpose: Input<'GET reasons'>;
  /** What the call names the reason and its text, so that its errors find their fields. */
  names: [reason: string, text: string];
  start?: [reason: number, text: string];
  onSubmit: (reason: number, text: string) => Promise<unknown>;
  onClose: () => void;
}

function ReasonDialog({ purpose, names, start = [0, ''], onSubmit, ...dialog }: ReasonDialogProps): ReactNode {
  const { data: reasons } = threadApi.useReasonsQuery(purpose);
  const submit = (values: Record<string, number | string>): Promise<unknown> => {
    const [reason, text] = names.map((name) => values[name]) as [number, string];
    // A text that was typed for another reason is not sent.
    return onSubmit(reason, reasons?.find((one) => one.reason_type === reason)?.have_content ? text : '');
  };
  return (
    <FormDialog {...dialog} initial={{ [names[0]]: start[0], [names[1]]: start[1] }} onSubmit={submit}>
      <ReasonFields purpose={purpose} names={names} />
    </FormDialog>
  );
}

interface CloseDialogProps {
  /** The address that a flag gave. */
  duplicateOf?: string;
  onSubmit: (closing: { close_type: number; close_msg: string }) => Promise<unknown>;
  onClose: () => void;
}

export function CloseDialog({ duplicateOf, onSubmit, onClose }: CloseDialogProps): ReactNode {
  const t = useTranslate();
  return (
    <ReasonDialog
      title={t('thread.close.title')}
      action={t('thread.close.action')}
      purpose={{ object_type: 'question', action: 'close' }}
      names={['close_type', 'close_msg']}
      start={duplicateOf ? [DUPLICATE_REASON, duplicateOf] : undefined}
      onSubmit={(reason, text) => onSubmit({ close_type: reason, close_msg: text })}
      onClose={onClose}
    />
  );
}

interface FlagDialogProps {
  type: Input<'GET reasons'>['object_type'];
  isArticle?: boolean;
  id: string;
  onClose: () => void;
}

export function FlagDialog({ type, isArticle, id, onClose }: FlagDialogProps): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const { toast } = useNotices();
  const denialReason = useDenialReason('report.add');
  const title = t(`flag.title.${isArticle ? 'article' : type}`);

  const submit = async (reason: number, content: string): Promise<void> => {
    const complaint = { report_type: reason, content };
    await (type === 'user'
      ? call('POST report/user', { user_id: id, ...complaint })
      : call('POST report', { object_id: id, ...complaint }));
    toast(t('flag.done'));
  };

  if (denialReason) {
    return (
      <Dialog title={title} onClose={onClose}>
        <Alert tone="warning">{denialReason}</Alert>
      </Dialog>
    );
  }
  return (
    <ReasonDialog
      title={title}
      action={t('flag.action')}
      purpose={{ object_type: type, action: 'flag' }}
      names={['report_type', 'content']}
      onSubmit={submit}
      onClose={onClose}
    />
  );
}
