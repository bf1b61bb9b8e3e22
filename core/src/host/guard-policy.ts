import type { GuardPolicy } from '@askloom/sdk/contract';
import type { Tx } from '../kernel/database';
import type { PluginFolder } from './plugin-folder';
import { type PluginRecord, records } from './records';

/** A plugin that fails stops nobody from posting, unless its author or the admin has said that it should. */
const DEFAULTS: GuardPolicy = { deadline_ms: 2000, on_failure: 'allow' };

export function guardPolicyOf({ plugin, record }: { plugin: PluginFolder; record: PluginRecord }): GuardPolicy {
  const declared = { ...DEFAULTS, ...plugin.manifest.guard_policy };
  return {
    deadline_ms: record.guardDeadlineMs ?? declared.deadline_ms,
    on_failure: record.guardOnFailure ?? declared.on_failure,
  };
}

export function writeGuardPolicy(tx: Tx, slug: string, policy: GuardPolicy): Promise<void> {
  return tx.update(records, { slug }, { guardDeadlineMs: policy.deadline_ms, guardOnFailure: policy.on_failure });
}
