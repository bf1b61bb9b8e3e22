import { type GroupBrief, LIMITS, type UserBrief } from '@askloom/sdk/contract';
import { useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { GroupsField } from '../../shared/pickers/groups-field';
import { PeopleField } from '../../shared/pickers/people-field';
import { threadApi } from '../../shared/posts/thread-api';
import { FormDialog } from '../../ui/form-dialog';

interface InviteDialogProps {
  questionId: string;
  title: string;
  invited: UserBrief[];
  invitedGroups: GroupBrief[];
  onClose: () => void;
}

export function InviteDialog({ questionId, title, invited, invitedGroups, onClose }: InviteDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [invite] = threadApi.useInviteMutation();
  const { has_groups: hasGroups } = useSiteInfo();
  // The lists as they were when the dialog opened. Others may change them meanwhile.
  const [base] = useState(invited);
  const [baseGroups] = useState(invitedGroups.map(({ handle }) => handle));

  const save = async ({
    invite_user: names,
    invite_groups: handles,
  }: Record<'invite_user' | 'invite_groups', string[]>): Promise<void> => {
    await invite({
      id: questionId,
      invite_user: names.filter((name) => !base.some(({ username }) => username === name)),
      remove_user_ids: base.filter(({ username }) => !names.includes(username)).map((user) => user.id),
      invite_groups: handles.join() === baseGroups.join() ? undefined : handles,
    }).unwrap();
    toast(t('thread.invite.saved'));
  };
  return (
    <FormDialog
      title={title}
      action={t('admin.save')}
      initial={{ invite_user: base.map((user) => user.username), invite_groups: baseGroups }}
      onSubmit={save}
      onClose={onClose}
    >
      <PeopleField
        name="invite_user"
        label={t('thread.invite.label')}
        help={t('thread.invite.help')}
        max={LIMITS.invitations.max}
      />
      {hasGroups && (
        <GroupsField
          name="invite_groups"
          label={t('nav.groups')}
          help={t('groups.invite_help')}
          max={LIMITS.invitedGroups.max}
        />
      )}
    </FormDialog>
  );
}
