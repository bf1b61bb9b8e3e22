import { type BadgeBrief, type EventName, shortId, type SiteEvent } from '@askloom/sdk/contract';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadPersonWithBio } from '../../2-members/accounts';
import type { Post } from '../../3-content/posts';

export interface Claim {
  userId: number;
  /** Shown with the award, so never a post that was voted on or flagged. */
  postId?: number;
}

/** An event, with the post that it names as that is now. */
export interface BadgeEvent {
  site: Site;
  event: SiteEvent;
  post?: Post;
}

export interface BadgeRule {
  /** Stored with each award, so it never changes. */
  id: number;
  key: string;
  group: 'getting_started' | 'community' | 'posting';
  level: BadgeBrief['level'];
  icon: string;
  /** It is earned once per post, and not just once. */
  perPost?: boolean;
  /** Those that need no event are awarded by whatever sees them earned. */
  on: EventName[];
  claim?: (badgeEvent: BadgeEvent) => Claim | undefined | Promise<Claim | undefined>;
}

type Claimer = NonNullable<BadgeRule['claim']>;

const actor = ({ event }: BadgeEvent): Claim | undefined =>
  'actorId' in event ? { userId: event.actorId } : undefined;
const actorWithPost: Claimer = ({ event, post }) =>
  'actorId' in event ? { userId: event.actorId, postId: post?.id } : undefined;
const author = ({ post }: BadgeEvent): Claim | undefined => post && { userId: post.row.authorId, postId: post.id };
const upVoter: Claimer = (badgeEvent) =>
  'vote' in badgeEvent.event && badgeEvent.event.vote === 1 ? actor(badgeEvent) : undefined;

const biographer: Claimer = async ({ site, event }) => {
  if (event.name !== 'member.edited') return undefined;
  const { bio } = await loadPersonWithBio(site.db, event.userId);
  return bio?.markdown.trim() ? { userId: event.userId } : undefined;
};

const starter = { group: 'getting_started', level: 1 } as const;

export const FIRST_SHARE: BadgeRule = { id: 6, key: 'first_share', ...starter, icon: 'share-fill', on: [] };

const SCORES = [
  ['nice', 1, 10],
  ['good', 2, 25],
  ['great', 3, 50],
] as const;

const forScores = (firstId: number, type: 'question' | 'answer', icon: string): BadgeRule[] =>
  SCORES.map(([name, level, score], index) => ({
    id: firstId + index,
    key: `${name}_${type}`,
    group: 'posting',
    level,
    icon,
    perPost: true,
    on: ['post.voted'],
    claim(badgeEvent) {
      const { post } = badgeEvent;
      return post?.type === type && !post.question.isArticle && post.row.score >= score
        ? author(badgeEvent)
        : undefined;
    },
  }));

export const BADGES: BadgeRule[] = [
  { id: 1, key: 'autobiographer', ...starter, icon: 'person-badge-fill', on: ['member.edited'], claim: biographer },
  {
    id: 2,
    key: 'editor',
    ...starter,
    icon: 'pencil-fill',
    on: ['question.edited', 'answer.edited'],
    claim: actorWithPost,
  },
  { id: 3, key: 'first_flag', ...starter, icon: 'flag-fill', on: ['post.flagged'], claim: actor },
  {
    id: 4,
    key: 'first_upvote',
    ...starter,
    icon: 'hand-thumbs-up-fill',
    on: ['post.voted', 'comment.voted'],
    claim: upVoter,
  },
  { id: 5, key: 'first_reaction', ...starter, icon: 'emoji-smile-fill', on: ['post.reacted'], claim: actor },
  FIRST_SHARE,
  { id: 7, key: 'scholar', ...starter, icon: 'check-circle-fill', on: ['answer.accepted'], claim: actorWithPost },
  {
    id: 8,
    key: 'solved',
    group: 'community',
    level: 1,
    icon: 'check-square-fill',
    on: ['answer.accepted'],
    claim: author,
  },
  ...forScores(9, 'answer', 'chat-square-text-fill'),
  ...forScores(12, 'question', 'question-circle-fill'),
];

export function activeBadges({ settings }: Site): BadgeRule[] {
  return BADGES.filter(({ id }) => !settings.current.badges.inactive.includes(id));
}

export function presentBadge({ id, key, icon, level }: BadgeRule, t: Translate): BadgeBrief {
  return {
    id: shortId('badge', id),
    name: t(`badge.${key}.name`),
    description: t(`badge.${key}.description`),
    icon,
    level,
  };
}
