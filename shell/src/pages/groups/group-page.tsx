import type { Group } from '@askloom/sdk/contract';
import { Alert, ButtonLink, Muted, Row, Stack, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { PageAddress, PageLoader } from '../../runtime/page-loader';
import { useParams } from '../../runtime/route';
import { usePage } from '../../runtime/use-page';
import { GroupMembers } from '../../shared/groups/group-members';
import { GroupSpaces } from '../../shared/groups/group-spaces';
import { groupsApi } from '../../shared/groups/groups-api';
import { membersInput, requestsInput } from '../../shared/groups/member-inputs';
import { Columns } from '../../shared/layout/columns';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { Loaded } from '../../ui/loaded';
import { orNotFound } from '../../ui/or-not-found';
import { GroupFacts } from './group-facts';
import { MembershipButton } from './membership-button';

/** Cut to what the call takes, which is more than any group has. */
const handleIn = ({ handle = '' }: PageAddress['params']): string => handle.slice(0, 100);

export const loadGroup: PageLoader = async (load, { params, query }) => {
  const { endpoints } = groupsApi;
  const { data: group } = await load(endpoints.group, { handle: handleIn(params) });
  await Promise.all([
    group?.can_see_members && load(endpoints.groupMembers, membersInput(group.id, query)),
    group && load(spacesApi.endpoints.spaces, undefined),
    group?.request_count && load(endpoints.groupMembers, requestsInput(group.id)),
  ]);
};

function Details({ group }: { group: Group }): ReactNode {
  const t = useTranslate();
  const isAdmin = useUser()?.is_admin;
  const automatic = !group.through.includes('added') && group.through[0];
  usePage(group.name);
  return (
    <Stack $gap={5}>
      <Stack $gap={2}>
        <Row $spread>
          <h1 dir="auto">{group.name}</h1>
          <Row>
            {isAdmin && <ButtonLink to={`/admin/groups/${group.id}`}>{t('admin.settings')}</ButtonLink>}
            <MembershipButton group={group} />
          </Row>
        </Row>
        <GroupFacts group={group} />
        {group.description && <p dir="auto">{group.description}</p>}
        <GroupSpaces groupId={group.id} />
        {automatic && <Muted as="p">{t(`groups.automatic.${automatic}`)}</Muted>}
      </Stack>
      {group.can_see_members ? (
        <GroupMembers group={group} canManage={group.can_manage} />
      ) : (
        <Alert>{t('groups.members.hidden')}</Alert>
      )}
    </Stack>
  );
}

export function GroupPage(): ReactNode {
  const query = orNotFound(groupsApi.useGroupQuery({ handle: handleIn(useParams()) }));
  return (
    <Columns sidebar={null}>
      <Loaded query={query}>{(group) => <Details key={group.id} group={group} />}</Loaded>
    </Columns>
  );
}
