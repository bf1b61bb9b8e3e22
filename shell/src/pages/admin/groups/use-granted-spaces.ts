import type { ManagedSpace } from '@askloom/sdk/contract';
import { useCall } from '@askloom/sdk/ui';

/** Reads afresh which spaces grant a group anything, for a question that is about to be asked. */
export function useGrantedSpaces(): (groupId: string) => Promise<ManagedSpace[]> {
  const call = useCall();
  return async (groupId) =>
    (await call('GET admin/spaces', undefined)).filter(({ grants }) =>
      grants.some(({ group }) => group.id === groupId),
    );
}
