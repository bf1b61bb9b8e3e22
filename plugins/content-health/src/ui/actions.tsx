import {
  Button,
  ButtonLink,
  type CommandProps,
  Dialog,
  type Failure,
  Row,
  useCall,
  useNotices,
  useRefresh,
  useTranslate,
} from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import type { QueueItem } from '../queue-item';
import { ObsoleteDialog, ReassignDialog } from './dialogs';

const DIALOGS = { reassign: ReassignDialog, obsolete: ObsoleteDialog };

/** The commands of the post's menu, so that the site decides here too who may run them. */
export function Actions({ item: { post, version, state, canVerify, canEdit } }: { item: QueueItem }): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const refresh = useRefresh();
  const { toast } = useNotices();
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const [running, setRunning] = useState<string>();

  const runner =
    (name: string): CommandProps['run'] =>
    async (input) => {
      const subject = { object_type: post.type, object_id: post.id, version };
      const result = await call(
        'POST plugin/command',
        { plugin_slug_name: 'content-health', name, ...subject, input: { ...input } },
        { quiet: true },
      );
      toast(result.message ?? '', 'success');
      setOpen(undefined);
      refresh();
      return result;
    };
  const runNow = (name: 'verify' | 'restore'): void => {
    setRunning(name);
    void runner(name)()
      .catch(({ msg }: Failure) => {
        toast(msg, 'danger');
        refresh();
      })
      .finally(() => setRunning(undefined));
  };

  const Content = open && DIALOGS[open];
  const close = (): void => setOpen(undefined);
  return (
    <Row>
      {canVerify && (
        <Button busy={running === 'verify'} onClick={() => runNow('verify')}>
          {t('verify.label')}
        </Button>
      )}
      {canEdit && (
        <ButtonLink variant="plain" to={`/posts/${[...new Set([post.questionId, post.id])].join('/')}/edit`}>
          {t('page.edit')}
        </ButtonLink>
      )}
      <Button variant="plain" onClick={() => setOpen('reassign')}>
        {t('reassign.label')}
      </Button>
      {state === 'obsolete' ? (
        <Button variant="plain" busy={running === 'restore'} onClick={() => runNow('restore')}>
          {t('restore.label')}
        </Button>
      ) : (
        <Button variant="plain" onClick={() => setOpen('obsolete')}>
          {t('obsolete.label')}
        </Button>
      )}
      {open && Content && (
        <Dialog title={t(`${open}.label`).replace('…', '')} onClose={close}>
          <Content run={runner(open)} close={close} />
        </Dialog>
      )}
    </Row>
  );
}
