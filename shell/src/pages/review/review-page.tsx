import type { QueueName, Reply } from '@askloom/sdk/contract';
import { ButtonLink, EmptyState, Muted, Row, Skeleton, Stack, Tabs, useAddress, useNavigate } from '@askloom/sdk/ui';
import { useQueryLink, useTranslate, useUser } from '@askloom/sdk/ui';
import { ClipboardCheck } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ComponentType, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { isStaff } from '../../runtime/guards';
import { Moved, type PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { ErrorPage } from '../../ui/error-page';
import { Loaded, type Read } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { pageIn } from '../../ui/query-values';
import { useNotificationStatus } from '../../shared/notifications/status';
import { FlaggedPost, QueuedPost, SuggestedEdit } from './post-items';
import { reviewApi } from './review-api';
import { SayOutcome } from '../../shared/moderation/use-decide';
import { FlaggedUser, QueuedUser } from './user-items';

const Done = styled.b`
  float: inline-end;
  color: var(--success);
`;

interface Queue<Item> {
  useQuery: (
    input: { page: number },
    options: { refetchOnMountOrArgChange: true },
  ) => Read & { currentData?: { count: number; list: Item[] } };
  keyOf: (item: Item) => string | number;
  View: ComponentType<{ item: Item }>;
}

interface QueueProps {
  name: QueueName;
  /** How many items the queue holds, by the latest count. */
  waiting: number;
}

function queuePage<Item>({ useQuery, keyOf: identify, View }: Queue<Item>): ComponentType<QueueProps> {
  return function QueuePage({ name, waiting }) {
    const t = useTranslate();
    const linkTo = useQueryLink();
    const page = pageIn(useAddress().query);
    const query = useQuery({ page }, { refetchOnMountOrArgChange: true });
    const [outcome, setOutcome] = useState({ page, text: '' });
    const { count = 0, list: [item] = [] } = query.currentData ?? {};
    const key = item && identify(item);

    // Each item is read from its start, wherever the last one was left.
    useEffect(() => void scrollTo(0, 0), [key]);

    const fillIfEmpty = useEffectEvent(() => void (query.currentData && !item && query.refetch()));
    useEffect(() => fillIfEmpty(), [waiting]);

    return (
      <SayOutcome.Provider value={(text) => setOutcome({ page, text })}>
        <Muted role="status">
          {item && t('review.position', { page, count })} {outcome.page === page && <Done>{outcome.text}</Done>}
        </Muted>
        <Loaded query={query}>
          {() =>
            item ? (
              // Nothing is decided while the item on show may be about to change.
              <Stack key={key} inert={query.isFetching} data-item>
                <View item={item} />
              </Stack>
            ) : (
              <EmptyState
                icon={<ClipboardCheck size={40} strokeWidth={1.4} aria-hidden />}
                title={t('review.empty.title')}
                message={count > 0 ? t('review.empty.skipped', { count }) : t(`review.empty.${name}`)}
              >
                {count > 0 && <ButtonLink to={linkTo({ page: undefined })}>{t('review.again')}</ButtonLink>}
              </EmptyState>
            )
          }
        </Loaded>
      </SayOutcome.Provider>
    );
  };
}

const QUEUES: Record<QueueName, ComponentType<QueueProps>> = {
  queued_post: queuePage({
    useQuery: reviewApi.useQueuedPostsQuery,
    keyOf: (item) => item.review_id,
    View: QueuedPost,
  }),
  flagged_post: queuePage({
    useQuery: reviewApi.useFlaggedPostsQuery,
    keyOf: (item) => item.flag_id,
    View: FlaggedPost,
  }),
  suggested_post_edit: queuePage({
    useQuery: reviewApi.useSuggestedEditsQuery,
    keyOf: (item) => item.unreviewed_info.id,
    View: SuggestedEdit,
  }),
  flagged_user: queuePage({
    useQuery: reviewApi.useFlaggedUsersQuery,
    keyOf: (item) => item.flag_id,
    View: FlaggedUser,
  }),
  queued_user: queuePage({
    useQuery: reviewApi.useQueuedUsersQuery,
    keyOf: (item) => item.review_id,
    View: QueuedUser,
  }),
};

const busiestOf = (queues: Reply<'GET reviewing/type'>): string | undefined =>
  (queues.find(({ todo_amount: count }) => count > 0) ?? queues[0])?.name;

const queuePath = (name: string): string => `${PATHS.review}?type=${name}`;

export const loadReview: PageLoader = async (load, { query }) => {
  if (query.has('type')) return;
  const busiest = busiestOf((await load(reviewApi.endpoints.queues, { with_users: true })).data ?? []);
  return busiest && new Moved(queuePath(busiest));
};

function Queues({ queues }: { queues: Reply<'GET reviewing/type'> }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const asked = useAddress().query.get('type');
  const isStaffMember = isStaff(useUser());
  // A queue of users leaves the list when it is done, and its page should still say so.
  const name = (Object.keys(QUEUES) as QueueName[]).find(
    (one) => one === asked && (isStaffMember || queues.some((queue) => queue.name === one)),
  );
  const busiest = busiestOf(queues);

  // The address holds the queue, so that finishing one never puts another's item under the same key.
  useEffect(() => {
    if (!name && busiest) navigate(queuePath(busiest), { replace: true });
  }, [name, busiest, navigate]);

  if (queues.length === 0) return <ErrorPage status={403} />;
  if (!name) return <Skeleton />;
  const Queue = QUEUES[name];
  const options = queues.map((queue) => ({
    value: queue.name,
    label: `${queue.label} (${queue.todo_amount})`,
    to: queuePath(queue.name),
  }));
  return (
    <Stack data-review>
      <h1>{t('review.title')}</h1>
      <Row>
        <Tabs label={t('review.queues')} current={name} options={options} />
      </Row>
      <Queue name={name} waiting={queues.find((queue) => queue.name === name)?.todo_amount ?? 0} />
    </Stack>
  );
}

export function ReviewPage(): ReactNode {
  const query = reviewApi.useQueuesQuery({ with_users: true }, { refetchOnMountOrArgChange: true });
  const waiting = useNotificationStatus()?.revision;
  const refresh = useEffectEvent(() => void query.refetch());
  // The tabs follow what other moderators do. The item on show never changes unasked.
  useEffect(() => refresh(), [waiting]);
  usePage(useTranslate()('review.title'));

  return (
    <Columns sidebar={null}>
      <Loaded query={query}>{(queues) => <Queues queues={queues} />}</Loaded>
    </Columns>
  );
}
