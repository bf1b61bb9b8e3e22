import type { GroupMember } from '@askloom/sdk/contract';
import { Button, useNotices, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { Loaded } from '../../ui/loaded';
import { Section } from '../../ui/section';
import { groupsApi } from './groups-api';
import { requestsInput } from './member-inputs';
import { PersonRow, PersonRows } from './person-row';
import { useChangeMembers } from './use-change-members';

type Decision = 'approve' | 'decline';

function Request({ groupId, user }: { groupId: string; user: GroupMember }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const change = useChangeMembers(groupId);
  const [busy, setBusy] = useState<Decision>();
  const name = user.display_name;

  const decide = (decision: Decision): void => {
    if (busy) return;
    setBusy(decision);
    // After a success it stays busy until its row goes. The shell has shown any failure.
    change({ [decision]: [user.id] }).then(
      ({ added }) => {
        const isTooLate = decision === 'approve' && added === 0;
        toast(t(isTooLate ? 'groups.requests.gone' : `groups.requests.${decision}.done`, { name }));
      },
      () => setBusy(undefined),
    );
  };
  return (
    <PersonRow user={user}>
      {(['approve', 'decline'] as const).map((decision) => (
        <Button
          key={decision}
          variant={decision === 'approve' ? 'primary' : 'secondary'}
          aria-label={t(`groups.requests.${decision}.label`, { name })}
          busy={busy === decision}
          onClick={() => decide(decision)}
        >
          {t(`groups.requests.${decision}.action`)}
        </Button>
      ))}
    </PersonRow>
  );
}

export function JoinRequests({ groupId, count }: { groupId: string; count: number }): ReactNode {
  const t = useTranslate();
  const query = groupsApi.useGroupMembersQuery(requestsInput(groupId), { refetchOnMountOrArgChange: true });
  return (
    <Section title={t('groups.requests.count', { count })}>
      <Loaded query={query} part>
        {({ list }) => (
          <PersonRows data-requests>
            {list.map((user) => (
              <Request key={user.id} groupId={groupId} user={user} />
            ))}
          </PersonRows>
        )}
      </Loaded>
    </Section>
  );
}
