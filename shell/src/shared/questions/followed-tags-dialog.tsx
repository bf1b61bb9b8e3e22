import type { TagBrief } from '@askloom/sdk/contract';
import { useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { FormDialog } from '../../ui/form-dialog';
import { slugsOf, TagField } from '../pickers/tag-field';
import { questionsApi } from './questions-api';

export function FollowedTagsDialog({ tags, onClose }: { tags: TagBrief[]; onClose: () => void }): ReactNode {
  const t = useTranslate();
  const [follow] = questionsApi.useFollowTagsMutation();
  return (
    <FormDialog
      title={t('tags.followed')}
      action={t('admin.save')}
      initial={{ slug_name_list: slugsOf(tags) }}
      onSubmit={(values) => follow(values).unwrap()}
      onClose={onClose}
    >
      <TagField name="slug_name_list" label={t('tags.title')} help={t('tags.followed_help')} existingOnly />
    </FormDialog>
  );
}
