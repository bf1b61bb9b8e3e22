import { Button, Muted, Stack, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, Suspense, useState } from 'react';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';
import { TagList } from '../posts/tag-list';
import { questionsApi } from './questions-api';
import { SidebarBox } from './sidebar-box';

const FollowedTagsDialog = lazyPart(
  async () => (await withEnglish(import('./followed-tags-dialog'))).FollowedTagsDialog,
);

export function FollowedTags(): ReactNode {
  const t = useTranslate();
  const { data: tags } = questionsApi.useFollowedTagsQuery();
  const [editing, setEditing] = useState(false);
  if (!tags) return null;
  return (
    <SidebarBox title={t('tags.followed')}>
      <Stack $gap={3}>
        {tags.length > 0 ? <TagList tags={tags} /> : <Muted>{t('tags.followed_help')}</Muted>}
        <Button onClick={() => setEditing(true)}>{t('tags.choose')}</Button>
      </Stack>
      <Suspense>{editing && <FollowedTagsDialog tags={tags} onClose={() => setEditing(false)} />}</Suspense>
    </SidebarBox>
  );
}
