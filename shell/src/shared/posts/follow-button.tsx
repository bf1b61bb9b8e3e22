import { Button, useTranslate } from '@askloom/sdk/ui';
import { Bell, BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, write } from '../../runtime/api';
import { QuietButton } from '../../ui/quiet-button';
import { useOptimisticChoice } from './use-optimistic-choice';

const followApi = api.injectEndpoints({
  endpoints: (build) => ({ follow: write(build, 'POST follow', { tags: ['Tags', 'Thread'] }) }),
});

export function FollowButton({ id, followed, quiet }: { id: string; followed: boolean; quiet?: boolean }): ReactNode {
  const t = useTranslate();
  const [follow] = followApi.useFollowMutation();
  const [shown, choose] = useOptimisticChoice(followed, (wanted) => follow({ object_id: id, is_cancel: !wanted }));
  const [Icon, Control] = [shown ? BellOff : Bell, quiet ? QuietButton : Button];
  return (
    <Control onClick={() => choose(!shown)}>
      <Icon size={16} aria-hidden />
      {t(shown ? 'post.unfollow' : 'post.follow')}
    </Control>
  );
}
