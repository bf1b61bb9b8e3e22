import { LIMITS, type UserBrief } from '@askloom/sdk/contract';
import { useNotices, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { PeopleField } from '../../shared/pickers/people-field';
import { threadApi } from '../../shared/posts/thread-api';
import { FormDialog } from '../../ui/form-dialog';

interface InviteDialogProps {
  questionId: string;
  title: string;
  invited: UserBrief[];
  onClose: () => void;
}

export function InviteDialog({ questionId, title, invited, onClose }: InviteDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [invite] = threadApi.useInviteMutation();
  // The list as it was when the dialog opened. Others may change it meanwhile.
  const [base] = useState(invited);

  const save = async ({ invite_user: names }: { invite_user: string[] }): Promise<void> => {
    await invite({
      id: questionId,
      invite_user: names.filter((name) => !base.some(({ username }) => username === name)),
      remove_user_ids: base.filter(({ username }) => !names.includes(username)).map((user) => user.id),
    }).unwrap();
    toast(t('thread.invite.saved'));
  };
  return (
    <FormDialog
      title={title}
      action={t('admin.save')}
      initial={{ invite_user: base.map((user) => user.username) }}
      onSubmit={save}
      onClose={onClose}
    >
      <PeopleField
        name="invite_user"
        label={t('thread.invite.label')}
        help={t('thread.invite.help')}
        max={LIMITS.invitations.max}
      />
    </FormDialog>
  );
}
