import type { Privilege } from '@askloom/sdk/contract';
import { useUser } from '@askloom/sdk/ui';
import { siteApi } from '../../api/site-api';

/** Why the member may not take an action, so that a page can say so before they have done the work. */
export function useObstacle(action: Privilege): string | undefined {
  const skip = useUser()?.status !== 'normal';
  const { data } = siteApi.usePermissionsQuery({ action }, { skip, refetchOnMountOrArgChange: true });
  return (!skip && data?.[action]?.no_permission_tip) || undefined;
}

/** Whether the member may review any kind of suggested edit. Undefined until that is known. */
export function useMayReview(): boolean | undefined {
  const skip = useUser()?.status !== 'normal';
  const { data } = siteApi.usePermissionsQuery({ action: 'question.audit,answer.audit,tag.audit' }, { skip });
  return skip ? false : data && Object.values(data).some((verdict) => verdict.has_permission);
}
