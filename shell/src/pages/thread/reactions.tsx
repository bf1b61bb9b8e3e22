import type { Emoji, Reaction } from '@askloom/sdk/contract';
import { useTranslate } from '@askloom/sdk/ui';
import { Frown, Heart, Smile, SmilePlus } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { QuietButton } from '../../ui/quiet-button';
import { useOptimisticChoice } from '../../shared/posts/use-optimistic-choice';
import { threadApi } from '../../shared/posts/thread-api';

const ICONS = { heart: Heart, smile: Smile, frown: Frown };

const Group = styled.div`
  display: contents;
`;

interface ReactionProps {
  postId: string;
  emoji: Emoji;
  reaction?: Reaction;
  /** It shows although nobody has chosen it. */
  offered: boolean;
  disabled: boolean;
}

function ReactionButton({ postId, emoji, reaction, offered, disabled }: ReactionProps): ReactNode {
  const t = useTranslate();
  const [react] = threadApi.useReactMutation();
  const actual = reaction?.is_active ?? false;
  const [active, choose] = useOptimisticChoice(actual, (wanted) =>
    react({ object_id: postId, emoji, reaction: wanted ? 'activate' : 'deactivate' }),
  );
  const count = (reaction?.count ?? 0) - Number(actual) + Number(active);
  if (count === 0 && !offered) return null;

  const Icon = ICONS[emoji];
  return (
    <QuietButton
      aria-label={`${t(`thread.reaction.${emoji}`)} ${count}`}
      title={reaction?.tooltip}
      aria-pressed={active}
      disabled={disabled}
      onClick={() => choose(!active)}
    >
      <Icon size={16} aria-hidden />
      {count > 0 && count}
    </QuietButton>
  );
}

interface ReactionsProps {
  post: { id: string; reaction_summary: Reaction[] };
  /** Those of others show, but the viewer can add none. */
  disabled: boolean;
}

export function Reactions({ post, disabled }: ReactionsProps): ReactNode {
  const t = useTranslate();
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !open) return;
    setOpen(false);
    opener.current?.focus();
  };
  return (
    <Group onKeyDown={closeOnEscape}>
      <QuietButton
        ref={opener}
        hidden={disabled}
        aria-label={t('thread.reaction.add')}
        title={t('thread.reaction.add')}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <SmilePlus size={16} aria-hidden />
      </QuietButton>
      {(Object.keys(ICONS) as Emoji[]).map((emoji) => (
        <ReactionButton
          key={emoji}
          postId={post.id}
          emoji={emoji}
          reaction={post.reaction_summary.find((one) => one.emoji === emoji)}
          offered={open}
          disabled={disabled}
        />
      ))}
    </Group>
  );
}
