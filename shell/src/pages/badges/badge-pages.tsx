import { postPath, type Input, type Reply } from '@askloom/sdk/contract';
import { Alert, Avatar, Badge, Card, EmptyState, isFailure, Link, Muted, Pager, Row, Stack } from '@askloom/sdk/ui';
import { useAddress, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { PageAddress, PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { filterIn } from '../../ui/filter-box';
import { pageIn } from '../../ui/query-values';
import { Section } from '../../ui/section';
import { Time } from '../../ui/time';
import { useCounted } from '../../ui/use-counted';
import { UserLink } from '../../shared/posts/user-link';
import { BadgeCards, CardGrid } from '../../shared/badges/badge-cards';
import { badgesApi } from '../../shared/badges/badges-api';
import { badgePath, Medal } from '../../shared/badges/medal';

const PAGE_SIZE = 30;

export const loadBadges: PageLoader = (load) => load(badgesApi.endpoints.badges, undefined);

export function BadgeListPage(): ReactNode {
  const t = useTranslate();
  usePage(t('badges.title'), { canonicalPath: PATHS.badges });
  return (
    <Loaded query={badgesApi.useBadgesQuery()}>
      {(groups) => (
        <Stack $gap={5}>
          <h1>{t('badges.title')}</h1>
          {groups.map(({ group_name: name, badges }) => (
            <Section key={name} title={name}>
              <BadgeCards badges={badges} />
            </Section>
          ))}
          {groups.length === 0 && <EmptyState title={t('badges.none')} />}
        </Stack>
      )}
    </Loaded>
  );
}

function awardsAt({ params, query }: PageAddress): Input<'GET badge/awards/page'> & { page: number } {
  return {
    badge_id: params.id ?? '',
    username: filterIn(query, 'username'),
    page: pageIn(query),
    page_size: PAGE_SIZE,
  };
}

export const loadBadge: PageLoader = (load, address) => {
  const input = awardsAt(address);
  return Promise.all([
    load(badgesApi.endpoints.badge, { id: input.badge_id }),
    load(badgesApi.endpoints.awards, input),
  ]);
};

function AwardCard({ award }: { award: Reply<'GET badge/awards/page'>['list'][number] }): ReactNode {
  const { author_user_info: user } = award;
  const { permalink } = useSiteInfo().site_seo;
  return (
    <Card as="li">
      <Avatar user={user} size={36} />
      <Stack $gap={1}>
        <span>
          <UserLink user={user} />{' '}
          <Muted>
            <Time at={award.created_at} />
          </Muted>
        </span>
        {award.object_id && (
          <Muted dir="auto">
            <Link to={postPath(permalink, { ...award, url_title: award.slug })}>{award.url_title}</Link>
          </Muted>
        )}
      </Stack>
    </Card>
  );
}

function BadgeDetails({ badge, input }: { badge: Reply<'GET badge'>; input: ReturnType<typeof awardsAt> }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  usePage(badge.name, { description: badge.description, canonicalPath: badgePath(badge.id) });
  return (
    <Stack $gap={5}>
      <Row $gap={4}>
        <Medal badge={badge} size={80} />
        <Stack $gap={1}>
          <h1>{badge.name}</h1>
          <p>{badge.description}</p>
          <Row>
            <Muted>
              {t(`badges.level.${badge.level}`)} · {t(badge.is_single ? 'badges.single' : 'badges.multiple')} ·{' '}
              {counted('badges.awarded', badge.award_count)}
            </Muted>
            {badge.earned_count > 0 && <Badge $tone="success">{t('badges.earned')}</Badge>}
          </Row>
        </Stack>
      </Row>
      {input.username && (
        <Alert>
          {t('badges.only', { name: input.username })} <Link to={badgePath(badge.id)}>{t('badges.everyone')}</Link>
        </Alert>
      )}
      <Loaded query={badgesApi.useAwardsQuery(input)} part>
        {({ count, list }) =>
          list.length > 0 ? (
            <>
              <CardGrid>
                {list.map((award, index) => (
                  <AwardCard key={index} award={award} />
                ))}
              </CardGrid>
              <Pager page={input.page} size={PAGE_SIZE} count={count} />
            </>
          ) : input.page > 1 ? (
            <ErrorPage status={404} />
          ) : (
            <EmptyState title={t('badges.unearned')} />
          )
        }
      </Loaded>
    </Stack>
  );
}

export function BadgePage(): ReactNode {
  const input = awardsAt({ params: useParams(), query: useAddress().query });
  const query = badgesApi.useBadgeQuery({ id: input.badge_id });
  if (isFailure(query.error) && query.error.code === 400) return <ErrorPage status={404} />;
  return <Loaded query={query}>{(badge) => <BadgeDetails badge={badge} input={input} />}</Loaded>;
}
