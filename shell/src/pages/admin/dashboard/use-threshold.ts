import type { EarnedPrivilege } from '@askloom/sdk/contract';
import { useSettings } from '../use-settings';

/** The reputation that an action needs now, once that is known. */
export function useThreshold(action: EarnedPrivilege): number | undefined {
  const settings = useSettings('GET admin/setting/privileges');
  const inForce = settings?.options.find(({ level }) => level === settings.selected_level);
  return inForce?.privileges.find(({ key }) => key === `rank.${action}`)?.value;
}
