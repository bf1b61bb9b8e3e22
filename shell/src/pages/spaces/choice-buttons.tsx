import type { Space, SpaceChoice } from '@askloom/sdk/contract';
import { Button, useTranslate } from '@askloom/sdk/ui';
import { Bell, BellOff, Volume2, VolumeX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOptimisticChoice } from '../../shared/posts/use-optimistic-choice';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { QuietButton } from '../../ui/quiet-button';

/** Follow and Mute. Choosing one undoes the other. */
export function ChoiceButtons({ space, quiet }: { space: Space; quiet?: boolean }): ReactNode {
  const t = useTranslate();
  const [send] = spacesApi.useChooseSpaceMutation();
  const [shown, choose] = useOptimisticChoice<SpaceChoice>(space.choice, (choice) =>
    send({ slug: space.slug, choice }),
  );
  const [isFollowed, isMuted] = [shown === 'follow', shown === 'mute'];
  const [FollowIcon, MuteIcon] = [isFollowed ? BellOff : Bell, isMuted ? Volume2 : VolumeX];
  const Control = quiet ? QuietButton : Button;
  return (
    <>
      <Control title={t('spaces.follow_help')} onClick={() => choose(isFollowed ? 'none' : 'follow')}>
        <FollowIcon size={16} aria-hidden />
        {t(isFollowed ? 'post.unfollow' : 'post.follow')}
      </Control>
      <Control title={t('spaces.mute_help')} onClick={() => choose(isMuted ? 'none' : 'mute')}>
        <MuteIcon size={16} aria-hidden />
        {t(isMuted ? 'spaces.unmute' : 'spaces.mute')}
      </Control>
    </>
  );
}
