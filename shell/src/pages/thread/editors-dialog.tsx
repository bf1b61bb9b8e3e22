import { type ArticleDetail, LIMITS } from '@askloom/sdk/contract';
import { useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { GroupsField } from '../../shared/pickers/groups-field';
import { PeopleField } from '../../shared/pickers/people-field';
import { threadApi } from '../../shared/posts/thread-api';
import { FormDialog } from '../../ui/form-dialog';

interface EditorsDialogProps {
  id: string;
  article: ArticleDetail;
  onClose: () => void;
}

export function EditorsDialog({ id, article, onClose }: EditorsDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [choose] = threadApi.useChooseEditorsMutation();
  const { has_groups: hasGroups } = useSiteInfo();
  // The lists as they were when the dialog opened. Others may change them meanwhile.
  const [people] = useState([...article.editors, ...article.lapsed_editors]);
  const [groups] = useState(article.editor_groups);
  const initial = { add_users: people.map((user) => user.username), add_groups: groups.map((group) => group.handle) };

  const save = async ({ add_users: names, add_groups: handles }: typeof initial): Promise<void> => {
    await choose({
      id,
      add_users: names.filter((name) => !initial.add_users.includes(name)),
      add_groups: handles.filter((handle) => !initial.add_groups.includes(handle)),
      remove_user_ids: people.filter(({ username }) => !names.includes(username)).map((user) => user.id),
      remove_group_ids: groups.filter(({ handle }) => !handles.includes(handle)).map((group) => group.id),
    }).unwrap();
    toast(t('thread.editors.saved'));
  };
  return (
    <FormDialog
      title={t('thread.editors.choose')}
      action={t('admin.save')}
      initial={initial}
      onSubmit={save}
      onClose={onClose}
    >
      <PeopleField
        name="add_users"
        label={t('thread.invite.label')}
        help={t('thread.editors.help')}
        max={LIMITS.editors.max}
      />
      {hasGroups && (
        <GroupsField
          name="add_groups"
          label={t('nav.groups')}
          help={t('thread.editors.groups_help')}
          max={LIMITS.editorGroups.max}
        />
      )}
    </FormDialog>
  );
}
