import { profilePath, type UserProfile } from '@askloom/sdk/contract';
import { Alert, Avatar, EmptyState, Link, Muted, Row, Stack, Tabs, useAddress, useSiteInfo } from '@askloom/sdk/ui';
import { useTranslate, useUser } from '@askloom/sdk/ui';
import { Globe, MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Moved, type PageAddress, type PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { OutsideIcon } from '../../ui/outside-icon';
import { Time } from '../../ui/time';
import { useCounted } from '../../ui/use-counted';
import { peopleApi } from './people-api';
import { PrivilegesBox } from './privileges-box';
import { ProfileMenu } from './profile-menu';
import { listingFor, TABS } from './profile-tabs';
import { BotMark } from '../../shared/posts/user-link';

const FIRST_TAB = 'overview';

const usernameIn = ({ username = '' }: PageAddress['params']): string => username.slice(0, 100);

export const loadProfile: PageLoader = async (load, { params, query }) => {
  const [{ data: user }] = await Promise.all([
    load(peopleApi.endpoints.profile, { username: usernameIn(params) }),
    TABS.get(params.tab ?? FIRST_TAB)?.loader?.(load, listingFor(usernameIn(params), query)),
  ]);
  // The account has been merged into this one.
  if (user && user.username !== usernameIn(params).toLowerCase())
    return new Moved(profilePath(user.username) + (params.tab ? `/${encodeURIComponent(params.tab)}` : ''), 301);
};

const Head = styled(Row)`
  flex-wrap: nowrap;
  align-items: start;

  ${Row} {
    row-gap: 0;
  }
`;

const Name = styled(Row)`
  flex-wrap: nowrap;

  h1 {
    overflow-wrap: anywhere;
  }
`;

const Facts = styled(Row)`
  font-size: 0.875rem;
  overflow-wrap: anywhere;

  > * {
    display: inline-flex;
    align-items: center;
    gap: var(--space-1);
  }
`;

function Elsewhere({ user: { username, website, location } }: { user: UserProfile }): ReactNode {
  const { currentData } = peopleApi.useCenterLinksQuery({ username }, { skip: !useSiteInfo().user_center.enabled });
  const links = currentData?.personal_branding ?? [];
  if (!website && !location && links.length === 0) return null;
  return (
    <Facts $gap={3}>
      {location && (
        <span>
          <MapPin size={15} aria-hidden />
          <bdi>{location}</bdi>
        </span>
      )}
      {website && (
        <a href={website} rel="nofollow ugc noopener">
          <Globe size={15} aria-hidden />
          {website.replace(/^https?:\/\/|\/$/gi, '')}
        </a>
      )}
      {links.map(({ url, label, icon }) => (
        <a key={url} href={url} rel="nofollow noopener">
          <OutsideIcon svg={icon} size={15} />
          {label}
        </a>
      ))}
    </Facts>
  );
}

function Header({ user, isOwn }: { user: UserProfile; isOwn: boolean }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <Head $gap={4}>
      <Avatar user={user} size={88} />
      <Stack $gap={1}>
        <Name>
          <h1 dir="auto">{user.display_name}</h1>
          {user.is_bot && <BotMark />}
          <ProfileMenu user={user} />
        </Name>
        <Muted>
          <bdi>@{user.username}</bdi>
        </Muted>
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
          {isOwn && (
            <Muted>
              <Link to={`${PATHS.settings}/profile`}>{t('profile.edit')}</Link>
            </Muted>
          )}
        </Row>
        <Elsewhere user={user} />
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
  const tab = TABS.get(name);
  const isRefused = !isOwn && tab?.isPrivate;
  usePage(user.display_name, {
    status: isRefused ? 403 : 200,
    type: 'profile',
    subject: ['user', user.username],
    description: t('profile.description', {
      name: user.display_name,
      rank: user.rank,
      questions: user.question_count,
      answers: user.answer_count,
    }),
    image: user.avatar,
    canonicalPath: pathOf(name) + (listing.page > 1 ? `?page=${listing.page}` : ''),
  });

  if (!tab) return <ErrorPage status={404} />;
  const options = [...TABS]
    .filter(([, { isPrivate }]) => isOwn || !isPrivate)
    .map(([value]) => ({ value, label: t(`profile.tab.${value}`), to: pathOf(value) }));
  return (
    <Columns sidebar={isOwn && <PrivilegesBox />}>
      <Header user={user} isOwn={isOwn} />
      {user.status_msg && <Alert tone="warning">{user.status_msg}</Alert>}
      <Row>
        <Tabs label={t('profile.tabs')} current={name} options={options} />
      </Row>
      {isRefused ? <EmptyState title={t('profile.private')} /> : <tab.Content listing={listing} user={user} />}
    </Columns>
  );
}

export function ProfilePage(): ReactNode {
  const query = peopleApi.useProfileQuery({ username: usernameIn(useParams()) });
  return <Loaded query={query}>{(user) => <Profile user={user} />}</Loaded>;
}
