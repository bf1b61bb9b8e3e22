import { Button, useTranslate } from '@askloom/sdk/ui';
import { Bell, BellOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api, write } from '../../api/api';
import { useMemberCheck } from './use-member';

const followApi = api.injectEndpoints({
  endpoints: (build) => ({ follow: write(build, 'POST follow', { tags: ['Tags', 'Thread'] }) }),
});

/** Answers at once, and falls back to what the server last said if the call fails. */
export function FollowButton({ id, followed }: { id: string; followed: boolean }): ReactNode {
  const t = useTranslate();
  const isMember = useMemberCheck();
  const [follow] = followApi.useFollowMutation();
  const [wish, setWish] = useState<boolean>();
  if (wish === followed) setWish(undefined);
  const shown = wish ?? followed;

  const toggle = async (): Promise<void> => {
    if (!isMember()) return;
    setWish(!shown);
    if ((await follow({ object_id: id, is_cancel: shown })).error) setWish(undefined);
  };
  const Icon = shown ? BellOff : Bell;
  return (
    <Button onClick={() => void toggle()}>
      <Icon size={16} aria-hidden />
      {t(shown ? 'post.unfollow' : 'post.follow')}
    </Button>
  );
}
