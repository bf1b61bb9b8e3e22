import { LIMITS, type TagBrief, type TagDetail } from '@askloom/sdk/contract';
import { useCall, useNavigate, useNotices, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { FormDialog } from '../../ui/form-dialog';
import { slugsOf, TagField, tagsOf } from '../../shared/pickers/tag-field';
import { tagInfoPath } from '../../shared/posts/post-paths';
import { tagsApi } from '../../shared/tags/tags-api';

interface TagDialogProps {
  tag: TagDetail;
  onClose: () => void;
}

export function SynonymsDialog({ tag, synonyms, onClose }: TagDialogProps & { synonyms: TagBrief[] }): ReactNode {
  const t = useTranslate();
  const [save] = tagsApi.useSetSynonymsMutation();
  return (
    <FormDialog
      title={t('tags.synonyms.edit')}
      action={t('admin.save')}
      initial={{ synonym_tag_list: slugsOf(synonyms) }}
      onSubmit={(values) => save({ tag_id: tag.tag_id, synonym_tag_list: tagsOf(values.synonym_tag_list) }).unwrap()}
      onClose={onClose}
    >
      <TagField
        name="synonym_tag_list"
        label={t('tags.synonyms.title')}
        help={t('tags.synonyms.help', { tag: tag.display_name })}
        count={LIMITS.synonyms}
      />
    </FormDialog>
  );
}

export function MergeDialog({ tag, onClose }: TagDialogProps): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const navigate = useNavigate();
  const { toast } = useNotices();
  const [merge] = tagsApi.useMergeTagMutation();

  const submit = async ({ target_tag_id: [name] }: { target_tag_id: string[] }): Promise<void> => {
    const target = await call('GET tag', { name }, { quiet: true });
    await merge({ source_tag_id: tag.tag_id, target_tag_id: target.tag_id }).unwrap();
    toast(t('tags.merge.done', { tag: tag.display_name, target: target.display_name }));
    navigate(tagInfoPath(target.slug_name), { replace: true });
  };
  return (
    <FormDialog
      title={t('tags.merge.title', { tag: tag.display_name })}
      action={t('tags.merge.action')}
      destructive
      initial={{ target_tag_id: [] as string[] }}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t('tags.merge.message', { tag: tag.display_name })}</p>
      <TagField name="target_tag_id" label={t('tags.merge.target')} count={{ min: 1, max: 1 }} existingOnly />
    </FormDialog>
  );
}
