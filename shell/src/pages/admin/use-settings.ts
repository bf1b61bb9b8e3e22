import type { CallName, Reply } from '@askloom/sdk/contract';
import { adminApi } from './admin-api';

/** A group of settings, once it has been read. */
export function useSettings<Name extends Extract<CallName, `GET admin/${string}`>>(
  name: Name,
): Reply<Name> | undefined {
  return adminApi.useSettingsQuery(name).data as Reply<Name> | undefined;
}
