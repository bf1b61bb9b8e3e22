import { profilePath, type UserProfile } from '@askloom/sdk/contract';
import { Alert, Avatar, EmptyState, Muted, Row, Stack, Tabs, useAddress, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useParams } from 'react-router-dom';
import { AFRESH } from '../../api/api';
import type { PageAddress, PageLoader } from '../../app/page-loader';
import { usePage } from '../../app/use-page';
import { ErrorPage } from '../errors/error-page';
import { Loaded } from '../errors/loaded';
import { Columns } from '../frame/frames';
import { Time } from '../frame/time';
import { useCounted } from '../posts/use-counted';
import { peopleApi } from './people-api';
import { PrivilegesBox } from './privileges-box';
import { listingFor, TABS } from './profile-tabs';

const FIRST_TAB = 'overview';

const usernameIn = ({ username = '' }: PageAddress['params']): string => username.slice(0, 100);

export const loadProfile: PageLoader = (store, { params, query }) =>
  Promise.all([
    store.dispatch(peopleApi.endpoints.profile.initiate({ username: usernameIn(params) }, AFRESH)),
    TABS.get(params.tab ?? FIRST_TAB)?.load?.(store, listingFor(usernameIn(params), query)),
  ]);

const Head = styled(Row)`
  flex-wrap: nowrap;
  align-items: start;
`;

function Header({ user }: { user: UserProfile }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <Head $gap={4}>
      <Avatar user={user} size={88} />
      <Stack $gap={1}>
        <h1 dir="auto">{user.display_name}</h1>
        <Muted>@{user.username}</Muted>
        <Row $gap={3}>
          <b>{counted('people.reputation', user.rank)}</b>
          <span>{counted('post.answers', user.answer_count)}</span>
          <span>{counted('questions.count', user.question_count)}</span>
        </Row>
        <Row $gap={3}>
          <Muted>
            {t('profile.joined')} <Time at={user.created_at} />
          </Muted>
          {user.last_login_date > 0 && (
            <Muted>
              {t('profile.last_login')} <Time at={user.last_login_date} />
            </Muted>
          )}
        </Row>
      </Stack>
    </Head>
  );
}

function Profile({ user }: { user: UserProfile }): ReactNode {
  const t = useTranslate();
  const params = useParams();
  const name = params.tab ?? FIRST_TAB;
  const listing = listingFor(usernameIn(params), useAddress().query);
  const isOwn = useUser()?.id === user.id;
  const pathOf = (tab: string): string => profilePath(user.username) + (tab === FIRST_TAB ? '' : `/${tab}`);
  usePage(user.display_name, { canonicalPath: pathOf(name) });

  const tab = TABS.get(name);
  if (!tab) return <ErrorPage status={404} />;
  const options = [...TABS]
    .filter(([, { isPrivate }]) => isOwn || !isPrivate)
    .map(([value]) => ({ value, label: t(`profile.tab.${value}`), to: pathOf(value) }));
  return (
    <Columns sidebar={isOwn && <PrivilegesBox />}>
      <Header user={user} />
      {user.status_msg && <Alert tone="warning">{user.status_msg}</Alert>}
      <Row>
        <Tabs label={t('profile.tabs')} current={name} options={options} />
      </Row>
      {isOwn || !tab.isPrivate ? (
        <tab.Content listing={listing} user={user} />
      ) : (
        <EmptyState title={t('profile.private')} />
      )}
    </Columns>
  );
}

export function ProfilePage(): ReactNode {
  const query = peopleApi.useProfileQuery({ username: usernameIn(useParams()) });
  return <Loaded query={query}>{(user) => <Profile user={user} />}</Loaded>;
}
