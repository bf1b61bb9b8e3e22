import type { UserProfile } from '@askloom/sdk/contract';
import { Badge, EmptyState, Muted, Pager, Row, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { BadgeCards } from '../../shared/badges/badge-cards';
import { badgesApi } from '../../shared/badges/badges-api';
import { ErrorPage } from '../../ui/error-page';
import { Loaded, type Read } from '../../ui/loaded';
import { OrderTabs } from '../../ui/order-tabs';
import { choiceIn, pageIn } from '../../ui/query-values';
import { PostBody } from '../../shared/posts/post-body';
import { PostRows } from '../../shared/posts/post-row';
import { QuietButton } from '../../ui/quiet-button';
import { useCounted } from '../../ui/use-counted';
import { threadApi } from '../../shared/posts/thread-api';
import { Overview } from './overview';
import { peopleApi } from './people-api';
import { AnswerRow, EntryRow, QuestionRow } from './profile-rows';
import type { Load } from '../../runtime/page-loader';

const PAGE_SIZE = 20;
const ORDERS = ['newest', 'score'] as const;

export interface Listing {
  username: string;
  page: number;
  page_size: number;
  order: (typeof ORDERS)[number];
}

export function listingFor(username: string, query: URLSearchParams): Listing {
  return { username, page: pageIn(query), page_size: PAGE_SIZE, order: choiceIn(query, 'order', ORDERS) };
}

interface TabProps {
  listing: Listing;
  user: UserProfile;
}

type Paged = Read & { currentData?: { count: number; list: unknown[] } };

interface ListProps<Query extends Paged> {
  name: string;
  listing: Listing;
  query: Query;
  ordered?: boolean;
  row: (item: NonNullable<Query['currentData']>['list'][number], index: number) => ReactNode;
}

function List<Query extends Paged>({ name, listing, query, ordered, row }: ListProps<Query>): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <Loaded<Paged> query={query} part>
      {({ count, list }) => {
        if (list.length === 0)
          return listing.page > 1 ? <ErrorPage status={404} /> : <EmptyState title={t(`profile.empty.${name}`)} />;
        return (
          <>
            <Row $spread>
              <Muted>{counted(`profile.count.${name}`, count)}</Muted>
              {ordered && <OrderTabs orders={ORDERS} current={listing.order} />}
            </Row>
            <PostRows>{list.map(row)}</PostRows>
            <Pager page={listing.page} size={PAGE_SIZE} count={count} />
          </>
        );
      }}
    </Loaded>
  );
}

function Answers({ listing }: TabProps): ReactNode {
  const query = peopleApi.useAnswersByQuery(listing);
  return (
    <List
      name="answers"
      listing={listing}
      query={query}
      ordered
      row={(answer) => <AnswerRow key={answer.answer_id} answer={answer} />}
    />
  );
}

function Questions({ listing }: TabProps): ReactNode {
  const query = peopleApi.useQuestionsByQuery(listing);
  return (
    <List
      name="questions"
      listing={listing}
      query={query}
      ordered
      row={(one) => <QuestionRow key={one.question_id} question={one} />}
    />
  );
}

function Bookmarks({ listing }: TabProps): ReactNode {
  const t = useTranslate();
  const [mark] = threadApi.useBookmarkMutation();
  return (
    <List
      name="bookmarks"
      listing={listing}
      query={peopleApi.useOwnBookmarksQuery(listing, { refetchOnMountOrArgChange: true })}
      row={(one) => (
        <QuestionRow key={one.id} question={{ ...one, question_id: one.id, created_at: one.create_time }}>
          <QuietButton onClick={() => void mark({ object_id: one.id, bookmark: false })}>
            {t('profile.remove_bookmark')}
          </QuietButton>
        </QuestionRow>
      )}
    />
  );
}

function Comments({ listing }: TabProps): ReactNode {
  return (
    <List
      name="comments"
      listing={listing}
      query={peopleApi.useCommentsByQuery(listing)}
      row={(comment) => (
        <EntryRow key={comment.comment_id} entry={comment}>
          <PostBody html={comment.content} of={['comment', comment.comment_id]} />
        </EntryRow>
      )}
    />
  );
}

const signed = (amount: number): string => (amount > 0 ? `+${amount}` : `−${-amount}`);

function Reputation({ listing }: TabProps): ReactNode {
  const t = useTranslate();
  const query = peopleApi.useGainsOfQuery(listing, {
    refetchOnMountOrArgChange: useUser()?.username === listing.username,
  });
  const other = query.currentData?.other_reputation;
  return (
    <>
      <List
        name="reputation"
        listing={listing}
        query={query}
        row={(change, index) => (
          <EntryRow
            key={index}
            entry={change}
            facts={
              <Badge
                $tone={change.reputation > 0 ? 'success' : 'danger'}
              >{`${signed(change.reputation)} ${change.rank_type}`}</Badge>
            }
          />
        )}
      />
      {other ? <Muted as="p">{t('profile.other_reputation', { amount: signed(other) })}</Muted> : null}
    </>
  );
}

function Votes({ listing }: TabProps): ReactNode {
  return (
    <List
      name="votes"
      listing={listing}
      query={peopleApi.useOwnVotesQuery(listing, { refetchOnMountOrArgChange: true })}
      row={(vote) => <EntryRow key={vote.object_id} entry={vote} facts={<Badge>{vote.vote_type}</Badge>} />}
    />
  );
}

function Badges({ listing: { username } }: TabProps): ReactNode {
  const t = useTranslate();
  return (
    <Loaded query={badgesApi.useEarnedBadgesQuery({ username })} part>
      {({ list }) =>
        list.length > 0 ? (
          <BadgeCards badges={list} username={username} />
        ) : (
          <EmptyState title={t('profile.empty.badges')} />
        )
      }
    </Loaded>
  );
}

interface Tab {
  Content: (props: TabProps) => ReactNode;
  loader?: (load: Load, listing: Listing) => Promise<unknown>;
  /** Only its owner sees it. */
  isPrivate?: boolean;
}

const { endpoints } = peopleApi;

export const TABS = new Map<string, Tab>(
  Object.entries<Tab>({
    overview: {
      Content: ({ listing, user }) => <Overview username={listing.username} user={user} />,
      loader: (load, { username }) =>
        Promise.all([load(endpoints.topPosts, { username }), load(badgesApi.endpoints.recentBadges, { username })]),
    },
    answers: {
      Content: Answers,
      loader: (load, listing) => load(endpoints.answersBy, listing),
    },
    questions: {
      Content: Questions,
      loader: (load, listing) => load(endpoints.questionsBy, listing),
    },
    bookmarks: { Content: Bookmarks, isPrivate: true },
    comments: {
      Content: Comments,
      loader: (load, listing) => load(endpoints.commentsBy, listing),
    },
    reputation: {
      Content: Reputation,
      loader: (load, listing) => load(endpoints.gainsOf, listing),
    },
    votes: { Content: Votes, isPrivate: true },
    badges: {
      Content: Badges,
      loader: (load, { username }) => load(badgesApi.endpoints.earnedBadges, { username }),
    },
  }),
);
