import type { Group } from '@askloom/sdk/contract';
import { Badge, Button, Card, EmptyState, Pager, Row, Stack, useAddress, useTranslate } from '@askloom/sdk/ui';
import { UserPlus } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Interactive } from '../../runtime/hydration';
import { FilterBox } from '../../ui/filter-box';
import { Loaded } from '../../ui/loaded';
import { pageIn } from '../../ui/query-values';
import { Section } from '../../ui/section';
import { useExistingPage } from '../../ui/use-existing-page';
import { AddMembersForm } from './add-members-form';
import { groupsApi } from './groups-api';
import { JoinRequests } from './join-requests';
import { MEMBERS_PER_PAGE, membersInput } from './member-inputs';
import { MemberMenu } from './member-menu';
import { PersonRow, PersonRows } from './person-row';

interface GroupMembersProps {
  group: Pick<Group, 'id' | 'name' | 'handle' | 'member_count' | 'request_count'>;
  canManage: boolean;
}

function MemberList({ group, canManage }: GroupMembersProps): ReactNode {
  const t = useTranslate();
  const address = useAddress().query;
  const input = membersInput(group.id, address);
  const query = groupsApi.useGroupMembersQuery(input, { refetchOnMountOrArgChange: true });
  useExistingPage(query.currentData?.count, MEMBERS_PER_PAGE);
  return (
    <Loaded query={query} part>
      {({ count, list }) =>
        count === 0 ? (
          <EmptyState title={t(input.query ? 'groups.members.no_match' : 'groups.members.none')} />
        ) : (
          <>
            <PersonRows data-members>
              {list.map((member) => (
                <PersonRow
                  key={member.id}
                  user={member}
                  badge={member.is_owner && <Badge $tone="success">{t('groups.owner')}</Badge>}
                  note={member.through.map((source) => t(`groups.through.${source}`)).join(' · ')}
                >
                  {canManage && <MemberMenu group={group} member={member} />}
                </PersonRow>
              ))}
            </PersonRows>
            <Pager page={pageIn(address)} size={MEMBERS_PER_PAGE} count={count} />
          </>
        )
      }
    </Loaded>
  );
}

/** A group's members, and for whoever manages it, those who have asked to join and the ways to add more. */
export function GroupMembers({ group, canManage }: GroupMembersProps): ReactNode {
  const t = useTranslate();
  const formId = useId();
  const [isAdding, setIsAdding] = useState(group.member_count === 0);
  return (
    <Stack $gap={5}>
      {canManage && group.request_count > 0 && <JoinRequests groupId={group.id} count={group.request_count} />}
      <Section title={t('groups.members.title')}>
        <Row $spread>
          <FilterBox param="query" label={t('groups.members.filter')} />
          {canManage && (
            <Button aria-expanded={isAdding} aria-controls={formId} onClick={() => setIsAdding(!isAdding)}>
              <UserPlus size={16} aria-hidden />
              {t('groups.add.title')}
            </Button>
          )}
        </Row>
        {canManage && (
          // Hidden rather than removed, so that it keeps its text.
          <Card id={formId} hidden={!isAdding}>
            <Interactive>
              <AddMembersForm groupId={group.id} />
            </Interactive>
          </Card>
        )}
        <MemberList group={group} canManage={canManage} />
      </Section>
    </Stack>
  );
}
