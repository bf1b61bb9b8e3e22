import type { Input, RankedUser, Reply } from '@askloom/sdk/contract';
import { Avatar, EmptyState, Muted, Pager, Row, Stack, Tabs, useAddress, useTranslate } from '@askloom/sdk/ui';
import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { FilterBox, filterIn } from '../../ui/filter-box';
import { choiceIn, fieldFiltersIn, pageIn } from '../../ui/query-values';
import { useCounted } from '../../ui/use-counted';
import { UserLink } from '../../shared/posts/user-link';
import { peopleApi } from './people-api';
import { FieldFilters } from '../../plugins/lazy-parts';
import { useHasFields } from '../../plugins/slot';

const PAGE_SIZE = 48;
const VIEWS = ['week', 'all'] as const;

const RANKINGS = [
  ['users_with_the_most_reputation', 'people.gained', 'rank'],
  ['users_with_the_most_vote', 'post.votes', 'vote_count'],
  ['staffs', 'people.reputation', 'rank'],
] as const;

/** Undefined while the page shows the week's rankings. */
function directoryIn(query: URLSearchParams): (Input<'GET user/page'> & { page: number }) | undefined {
  const filter = filterIn(query, 'filter');
  const field = fieldFiltersIn(query);
  const isWanted = (filter ?? field) !== undefined || choiceIn(query, 'show', VIEWS) === 'all' || pageIn(query) > 1;
  return isWanted ? { page: pageIn(query), page_size: PAGE_SIZE, query: filter, field } : undefined;
}

const FIRST_PAGE = { page: 1, page_size: PAGE_SIZE };

/** After a week without votes, as on a new or an imported site, the rankings alone would show next to nobody. */
const isQuiet = (ranking: Reply<'GET user/ranking'>): boolean =>
  ranking.users_with_the_most_reputation.length + ranking.users_with_the_most_vote.length === 0;

export const loadUsers: PageLoader = async (load, { query }) => {
  const { members, ranking } = peopleApi.endpoints;
  const input = directoryIn(query);
  if (input) return load(members, input);
  const week = await load(ranking, undefined);
  return week.data && isQuiet(week.data) ? load(members, FIRST_PAGE) : week;
};

const Grid = styled.ul`
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(200px, 45%), 1fr));
  gap: var(--space-4);
  margin: 0;
  padding: 0;
  list-style: none;

  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    overflow-wrap: anywhere;
  }
`;

type Listed = Omit<RankedUser, 'vote_count'>;

function People<Person extends Listed>({
  people,
  figure,
}: {
  people: Person[];
  figure: (person: Person) => string;
}): ReactNode {
  return (
    <Grid>
      {people.map((person) => (
        <li key={person.username}>
          <Avatar user={person} size={44} />
          <div>
            <UserLink user={person} />
            <Muted as="p">{figure(person)}</Muted>
          </div>
        </li>
      ))}
    </Grid>
  );
}

function Rankings(): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <Loaded query={peopleApi.useRankingQuery()}>
      {(ranking) => (
        <>
          {RANKINGS.filter(([name]) => name === 'staffs' || !isQuiet(ranking)).map(([name, wording, figure]) => (
            <Stack as="section" key={name} $gap={3}>
              <h2>{t(`people.ranking.${name}`)}</h2>
              <People people={ranking[name]} figure={(person) => counted(wording, person[figure])} />
              {ranking[name].length === 0 && <Muted>{t('people.nobody_this_week')}</Muted>}
            </Stack>
          ))}
          {isQuiet(ranking) && (
            <Stack as="section" $gap={3}>
              <h2>{t('people.view.all')}</h2>
              <Directory input={FIRST_PAGE} />
            </Stack>
          )}
        </>
      )}
    </Loaded>
  );
}

function Directory({ input }: { input: NonNullable<ReturnType<typeof directoryIn>> }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  return (
    <Loaded query={peopleApi.useMembersQuery(input)}>
      {({ count, list }) =>
        list.length === 0 && input.page > 1 ? (
          <ErrorPage status={404} />
        ) : (
          <>
            <People people={list} figure={({ rank }) => counted('people.reputation', rank)} />
            {count === 0 && (
              <EmptyState
                icon={<Users size={40} strokeWidth={1.4} aria-hidden />}
                title={t('people.none.title')}
                message={t('people.none.message')}
              />
            )}
            <Pager page={input.page} size={PAGE_SIZE} count={count} />
          </>
        )
      }
    </Loaded>
  );
}

export function UsersPage(): ReactNode {
  const t = useTranslate();
  const input = directoryIn(useAddress().query);
  usePage(t('people.title'), { canonicalPath: '/users' });
  const options = VIEWS.map((value) => ({
    value,
    label: t(`people.view.${value}`),
    to: value === 'all' ? '/users?show=all' : '/users',
  }));
  return (
    <Stack $gap={5}>
      <h1>{t('people.title')}</h1>
      <Row $spread>
        <FilterBox param="filter" label={t('tags.filter')} />
        <Tabs label={t('history.show')} current={input ? 'all' : 'week'} options={options} />
      </Row>
      {useHasFields() && <FieldFilters on="member" />}
      {input ? <Directory input={input} /> : <Rankings />}
    </Stack>
  );
}
