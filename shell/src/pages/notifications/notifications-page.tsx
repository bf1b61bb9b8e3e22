import { groupPath, postPath, type NotificationView, type Permalink } from '@askloom/sdk/contract';
import { Avatar, Badge, Button, EmptyState, Link, Muted, Pager, Row, Tabs, useAddress } from '@askloom/sdk/ui';
import { useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { ArrowBigDown, Award, Check, Puzzle } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { api, read, write } from '../../runtime/api';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { badgePath } from '../../shared/badges/medal';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { pageIn } from '../../ui/query-values';
import { Time } from '../../ui/time';
import { useExistingPage } from '../../ui/use-existing-page';
import { tagInfoPath } from '../../shared/posts/post-paths';
import { UserLink } from '../../shared/posts/user-link';
import { notificationStatusApi, useNotificationStatus } from '../../shared/notifications/status';
import { SpaceMark } from '../../shared/spaces/space-mark';

const PAGE_SIZE = 20;
const TABS = ['inbox', 'achievement'] as const;
const SUB_TYPES = ['all', 'posts', 'invites', 'votes'] as const;

const notificationsApi = api.injectEndpoints({
  endpoints: (build) => ({
    notifications: read(build, 'GET notification/page', { tags: ['Viewer', 'NotificationStatus'] }),
    markSeen: write(build, 'PUT notification/status', { tags: ['NotificationStatus'], quiet: true }),
    markAllRead: write(build, 'PUT notification/read/state/all', { tags: ['NotificationStatus'] }),
  }),
});

const Entries = styled.ul`
  margin: 0;
  padding: 0;
  border-block-start: 1px solid var(--border);
  list-style: none;

  li {
    display: grid;
    grid-template-columns: 44px minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-3);
    border-block-end: 1px solid var(--border);
  }

  li[data-unread='true'] {
    background: var(--primary-soft);
  }

  li a {
    text-decoration: none;
  }
`;

function pathOf(
  permalink: Permalink,
  { object_type: type, is_group: isGroup, object_map: ids, url_title: slug }: NotificationView['object_info'],
): string {
  if (type === 'badge_award') return badgePath(ids.badge_id);
  if (isGroup) return groupPath(slug);
  if (type === 'tag') return tagInfoPath(slug);
  return postPath(permalink, {
    question_id: ids.question,
    answer_id: ids.answer,
    comment_id: ids.comment,
    url_title: slug,
  });
}

function Mark({ entry: { kind, rank, notice, user_info: user } }: { entry: NotificationView }): ReactNode {
  if (notice) return <Puzzle size={28} strokeWidth={1.5} aria-hidden />;
  if (user) return <Avatar user={user} size={32} />;
  if (kind === 'earned_badge') return <Award size={28} strokeWidth={1.5} aria-hidden />;
  if (kind !== 'earned_reputation') return <ArrowBigDown size={28} strokeWidth={1.5} aria-hidden />;
  return <Badge $tone={rank < 0 ? 'danger' : 'success'}>{rank > 0 ? `+${rank}` : rank}</Badge>;
}

interface Opening {
  subject: NotificationView['object_info'];
  onOpen: () => void;
}

function SubjectLink({ subject, onOpen }: Opening): ReactNode {
  const { permalink } = useSiteInfo().site_seo;
  const title = <bdi>{subject.title}</bdi>;
  if (subject.is_hidden) return <i>{title}</i>;
  return (
    <Link to={pathOf(permalink, subject)} onClick={onOpen} dir="auto">
      {title}
    </Link>
  );
}

function Event({ entry, onOpen }: { entry: NotificationView; onOpen: () => void }): ReactNode {
  const t = useTranslate();
  const { kind, user_info: user } = entry;
  return (
    <>
      {user ? <UserLink user={user} /> : !kind.startsWith('earned') && t('notifications.someone')}{' '}
      {entry.notification_action} <SubjectLink subject={entry.object_info} onOpen={onOpen} />
    </>
  );
}

/** A plugin's entry, which leads to a page, to a post, or nowhere. */
function Notice({ notice, subject, onOpen }: Opening & { notice: NonNullable<NotificationView['notice']> }): ReactNode {
  const message = <bdi>{notice.message}</bdi>;
  return (
    <>
      <b dir="auto">{notice.from}</b>{' '}
      {notice.path ? (
        <Link to={notice.path} onClick={onOpen}>
          {message}
        </Link>
      ) : (
        message
      )}
      {(subject.object_map.question || subject.is_hidden) && (
        <p>
          <SubjectLink subject={subject} onOpen={onOpen} />
        </p>
      )}
    </>
  );
}

function Entry({ entry }: { entry: NotificationView }): ReactNode {
  const { id, is_read: isRead, notice, object_info: subject } = entry;
  const t = useTranslate();
  const [markRead] = notificationStatusApi.useMarkReadMutation();
  const acknowledge = (): void => void (isRead || markRead({ id }));

  return (
    <li data-unread={!isRead}>
      <div>
        <Mark entry={entry} />
      </div>
      <div>
        {notice ? (
          <Notice notice={notice} subject={subject} onOpen={acknowledge} />
        ) : (
          <Event entry={entry} onOpen={acknowledge} />
        )}
        <Muted as="p">
          <Time at={entry.update_time} /> <SpaceMark space={subject.space} />
        </Muted>
      </div>
      {!isRead && (
        <Button
          variant="plain"
          title={t('notifications.mark_read')}
          aria-label={t('notifications.mark_read')}
          onClick={acknowledge}
        >
          <Check size={18} aria-hidden />
        </Button>
      )}
    </li>
  );
}

function Tab({ type, subType }: { type: (typeof TABS)[number]; subType: (typeof SUB_TYPES)[number] }): ReactNode {
  const t = useTranslate();
  const page = pageIn(useAddress().query);
  const query = notificationsApi.useNotificationsQuery(
    { type, inbox_type: subType, page, page_size: PAGE_SIZE },
    { refetchOnMountOrArgChange: true },
  );
  useExistingPage(query.currentData?.count, PAGE_SIZE);
  const [markSeen] = notificationsApi.useMarkSeenMutation();
  const [markAllRead, { isLoading }] = notificationsApi.useMarkAllReadMutation();

  // Looking at a tab takes its number away, and brings in what has just arrived.
  const unseen = useNotificationStatus()?.[type];
  useEffect(() => {
    if (unseen) void markSeen({ type });
  }, [unseen, type, markSeen]);

  const options = (
    names: readonly string[],
    group: string,
    prefix = '',
  ): { value: string; label: string; to: string }[] =>
    names.map((value) => ({
      value,
      label: t(`notifications.${group}.${value}`),
      to: `${PATHS.notifications}${prefix}/${value}`,
    }));

  return (
    <Columns sidebar={null}>
      <Row $spread>
        <h1>{t('notifications.title')}</h1>
        <Button busy={isLoading} onClick={() => void markAllRead({ type })}>
          {t('notifications.mark_all_read')}
        </Button>
      </Row>
      <Row $spread>
        <Tabs label={t('notifications.title')} current={type} options={options(TABS, 'tab')} />
        {type === 'inbox' && (
          <Tabs label={t('notifications.kinds')} current={subType} options={options(SUB_TYPES, 'kind', '/inbox')} />
        )}
      </Row>
      <Loaded query={query}>
        {({ count, list }) => (
          <>
            {list.length > 0 ? (
              <Entries>
                {list.map((entry) => (
                  <Entry key={entry.id} entry={entry} />
                ))}
              </Entries>
            ) : (
              <EmptyState title={t('notifications.empty.title')} message={t(`notifications.empty.${type}`)} />
            )}
            <Pager page={page} size={PAGE_SIZE} count={count} />
          </>
        )}
      </Loaded>
      <Muted>
        <Link to={`${PATHS.settings}/notify`}>{t('notifications.mail_settings')}</Link>
      </Muted>
    </Columns>
  );
}

export function NotificationsPage(): ReactNode {
  const params = useParams();
  const type = TABS.find((tab) => tab === (params.type ?? 'inbox'));
  const subType = SUB_TYPES.find((kind) => kind === (params.subType ?? 'all'));
  usePage(useTranslate()('notifications.title'));
  return type && subType ? <Tab type={type} subType={subType} /> : <ErrorPage status={404} />;
}
