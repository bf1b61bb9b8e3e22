import { groupPath, type Input } from '@askloom/sdk/contract';
import { Badge, Card, EmptyState, Link, Muted, Pager, Row, Stack, Tabs } from '@askloom/sdk/ui';
import { useAddress, useTranslate } from '@askloom/sdk/ui';
import { UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { groupsApi } from '../../shared/groups/groups-api';
import { CardGrid } from '../../ui/card-grid';
import { FilterBox, filterIn } from '../../ui/filter-box';
import { Loaded } from '../../ui/loaded';
import { choiceIn, pageIn } from '../../ui/query-values';
import { useExistingPage } from '../../ui/use-existing-page';
import { GroupFacts } from './group-facts';
import { MembershipButton } from './membership-button';

const PAGE_SIZE = 30;
const TABS = ['all', 'mine'] as const;

function inputFor(query: URLSearchParams): Input<'GET group/page'> & { page: number } {
  const mine = choiceIn(query, 'tab', TABS) === 'mine' || undefined;
  return { page: pageIn(query), page_size: PAGE_SIZE, query: filterIn(query, 'query'), mine };
}

export const loadGroupList: PageLoader = (load, { query }) => load(groupsApi.endpoints.groups, inputFor(query));

export function GroupListPage(): ReactNode {
  const t = useTranslate();
  const input = inputFor(useAddress().query);
  const tab = input.mine ? 'mine' : 'all';
  const query = groupsApi.useGroupsQuery(input);
  useExistingPage(query.currentData?.count, PAGE_SIZE);
  usePage(t('nav.groups'));

  return (
    <Stack>
      <h1>{t('nav.groups')}</h1>
      <Muted as="p">{t('groups.lead')}</Muted>
      <Row $spread>
        <FilterBox param="query" label={t('groups.filter')} />
        <Tabs
          label={t('nav.groups')}
          current={tab}
          options={TABS.map((value) => ({ value, label: t(`groups.tab.${value}`) }))}
        />
      </Row>
      <Loaded query={query}>
        {({ count, list }) => (
          <>
            <CardGrid>
              {list.map((group) => (
                <Card as="article" key={group.id}>
                  <h2 dir="auto">
                    <Link to={groupPath(group.handle)}>{group.name}</Link>
                  </h2>
                  <GroupFacts group={group} />
                  {group.description && <p dir="auto">{group.description}</p>}
                  <Row>
                    <MembershipButton group={group} />
                    {group.request_count > 0 && (
                      <Badge $tone="warning">{t('groups.requests.count', { count: group.request_count })}</Badge>
                    )}
                  </Row>
                </Card>
              ))}
            </CardGrid>
            {count === 0 && (
              <EmptyState
                icon={<UsersRound size={40} strokeWidth={1.4} aria-hidden />}
                title={t('groups.none.title')}
                message={t(input.query ? 'groups.none.filtered' : `groups.none.${tab}`)}
              />
            )}
            <Pager page={input.page} size={PAGE_SIZE} count={count} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}
