import type { Privilege } from '@askloom/sdk/contract';
import { useUser } from '@askloom/sdk/ui';
import { siteApi } from '../../runtime/site-api';

/** Why the member may not take an action, so that a page can say so before they have done the work. */
export function useDenialReason(action: Privilege): string | undefined {
  const skip = useUser()?.status !== 'normal';
  const { data } = siteApi.usePermissionsQuery({ action }, { skip, refetchOnMountOrArgChange: true });
  return (!skip && data?.[action]?.no_permission_tip) || undefined;
}
