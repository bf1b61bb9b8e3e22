import type { Group } from '@askloom/sdk/contract';
import { Button, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { groupsApi } from '../../shared/groups/groups-api';

/** None for a closed group, nor for a member by mail domain or provider, who cannot leave. */
function stepFor({
  through,
  has_requested: hasRequested,
  joining,
}: Group): 'join' | 'request' | 'withdraw' | 'leave' | undefined {
  if (through.length > 0) return through.includes('added') ? 'leave' : undefined;
  if (hasRequested) return 'withdraw';
  return joining === 'closed' ? undefined : joining === 'open' ? 'join' : 'request';
}

export function MembershipButton({ group }: { group: Group }): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [setMembership, { isLoading }] = groupsApi.useSetMembershipMutation();
  const isAdmin = useUser()?.is_admin;
  const step = stepFor(group);
  if (!step) return null;

  const join = step === 'join' || step === 'request';
  const action = t(`groups.step.${step}.action`);
  const take = async (): Promise<void> => {
    const question = { title: t('groups.leave.title', { name: group.name }), action, destructive: true };
    const message = t(`groups.leave.${group.can_manage && !isAdmin ? 'owner' : group.joining}`);
    if (step === 'leave' && !(await ask({ ...question, message }))) return;
    const { error } = await setMembership({ group_id: group.id, join });
    if (!error) toast(t(`groups.step.${step}.done`));
  };
  return (
    <Button variant={join ? 'primary' : 'secondary'} busy={isLoading} onClick={() => void take()}>
      {action}
    </Button>
  );
}
