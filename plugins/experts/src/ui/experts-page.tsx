import { type RoleAssignment, spacePath, tagPath } from '@askloom/sdk/contract';
import {
  Alert,
  Button,
  EmptyState,
  Link,
  Muted,
  Pager,
  type RouteData,
  Row,
  Skeleton,
  Stack,
  Table,
  Tabs,
  VisuallyHidden,
} from '@askloom/sdk/ui';
import { useAddress, usePublicSettings, useRouteData, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { namesIn } from '../names';
import type { Settings } from '../settings';
import { BUSY_DAYS, type Gap, type Listing } from '../types';
import { EditButton, useIsStaff } from './edit-button';
import { NameList } from './name-list';

const TABS = ['all', 'mine', 'gaps'] as const;
const PAGE_SIZE = 50;

const Rows = styled(Table)`
  td {
    overflow-wrap: anywhere;
  }
  td:first-child {
    min-inline-size: 6rem;
  }
  td:last-child {
    padding-block: 0;
    overflow-wrap: normal;
    text-align: end;
  }
`;

function Loaded<Data>({ read, children }: { read: RouteData<Data>; children: (data: Data) => ReactNode }): ReactNode {
  const t = useTranslate();
  if (!read.failure) return read.data ? children(read.data) : <Skeleton />;
  return (
    <Alert tone="danger">
      {read.failure.msg} <Button onClick={read.reload}>{t('page.retry')}</Button>
    </Alert>
  );
}

function Heads({ columns }: { columns: string[] }): ReactNode {
  const t = useTranslate();
  return (
    <thead>
      <tr>
        {columns.map((column) => (
          <th key={column}>{column}</th>
        ))}
        <th>
          <VisuallyHidden>{t('page.actions')}</VisuallyHidden>
        </th>
      </tr>
    </thead>
  );
}

function Assignments({
  listing: { assignments, moderatedSpaceIds },
  isMine,
}: {
  listing: Listing;
  isMine: boolean;
}): ReactNode {
  const t = useTranslate();
  const isStaff = useIsStaff();
  const list = assignments.filter((one) => one.is_mine || !isMine);
  const page = Math.min(
    Math.max(Math.trunc(Number(useAddress().query.get('page'))) || 1, 1),
    Math.ceil(list.length / PAGE_SIZE),
  );
  const mayEdit = ({ scope }: RoleAssignment): boolean =>
    scope.type === 'tag' ? isStaff : moderatedSpaceIds.includes(scope.id);
  if (list.length === 0)
    return <EmptyState title={t(isMine ? 'page.none_mine' : 'page.none')} message={t('page.none_help')} />;
  return (
    <>
      <Rows>
        <Heads columns={[t('dialog.scope'), t('page.title')]} />
        <tbody>
          {list.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((assignment) => {
            const { type, id, slug, name } = assignment.scope;
            return (
              <tr key={`${type} ${id}`}>
                <td>
                  <Link to={(type === 'tag' ? tagPath : spacePath)(slug)}>
                    <bdi>{name}</bdi>
                  </Link>{' '}
                  {type === 'space' && <Muted>{t('page.space')}</Muted>}
                </td>
                <td>
                  <NameList names={namesIn(assignment)} />
                </td>
                <td>{mayEdit(assignment) && <EditButton scope={assignment.scope} assignment={assignment} />}</td>
              </tr>
            );
          })}
        </tbody>
      </Rows>
      <Pager page={page} size={PAGE_SIZE} count={list.length} />
    </>
  );
}

function Gaps(): ReactNode {
  const t = useTranslate();
  const isStaff = useIsStaff();
  const { busy_questions: count = 0 } = usePublicSettings<Settings>();
  const rule = t('gaps.rule', { count, days: BUSY_DAYS });
  return (
    <Loaded read={useRouteData<Gap[]>('GET gaps')}>
      {(gaps) =>
        gaps.length === 0 ? (
          <EmptyState title={t('gaps.none')} message={rule} />
        ) : (
          <>
            <Rows>
              <Heads columns={[t('gaps.tag'), t('gaps.questions'), t('gaps.unanswered')]} />
              <tbody>
                {gaps.map(({ id, slug, questions, unanswered }) => (
                  <tr key={id}>
                    <td>
                      <Link to={tagPath(slug)}>{slug}</Link>
                    </td>
                    <td>{questions}</td>
                    <td>{unanswered}</td>
                    <td>{isStaff && <EditButton scope={{ type: 'tag', id, slug, name: slug }} />}</td>
                  </tr>
                ))}
              </tbody>
            </Rows>
            <Muted as="p">{rule}</Muted>
          </>
        )
      }
    </Loaded>
  );
}

export function ExpertsPage(): ReactNode {
  const t = useTranslate();
  const isStaff = useIsStaff();
  const { query } = useAddress();
  const tab = TABS.find((one) => one === query.get('tab')) ?? 'all';
  const read = useRouteData<Listing>('GET experts');
  return (
    <Stack>
      <Row $spread>
        <h1>{t('page.title')}</h1>
        {(isStaff || Boolean(read.data?.moderatedSpaceIds.length)) && <EditButton />}
      </Row>
      <p>{t('dialog.lead')}</p>
      <Tabs
        label={t('page.title')}
        current={tab}
        options={TABS.map((value) => ({ value, label: t(`tab.${value}`) }))}
      />
      {tab === 'gaps' ? (
        <Gaps />
      ) : (
        <Loaded read={read}>{(listing) => <Assignments listing={listing} isMine={tab === 'mine'} />}</Loaded>
      )}
    </Stack>
  );
}
