import {
  EARNED_PRIVILEGES,
  type EarnedPrivilege,
  NOMINAL_PRIVILEGES,
  type Privilege,
  type Reason,
  STAFF_PRIVILEGES,
} from '@askloom/sdk/contract';
import { type Message, Refusal } from '../../../kernel/errors';
import { isActivated, isStaff, type Viewer } from '../../../kernel/http';
import type { SettingGroups, Site } from '../../1-base/site';

type Choice = SettingGroups['privileges'];

const KNOWN = new Set([
  ...Object.keys({ ...EARNED_PRIVILEGES, ...NOMINAL_PRIVILEGES }),
  ...STAFF_PRIVILEGES,
  'admin.access',
]);

export function isPrivilege(name: string): name is Privilege {
  return KNOWN.has(name);
}

function earnedAt({ level, custom }: Choice, action: EarnedPrivilege): number {
  const [lax, young, mature] = EARNED_PRIVILEGES[action];
  return { 1: lax, 2: young, 3: mature, 99: custom[action] ?? lax }[level];
}

/** The reputation that each configurable action needs, in the order in which they are shown. */
export function thresholdsAt(choice: Choice): [EarnedPrivilege, number][] {
  return (Object.keys(EARNED_PRIVILEGES) as EarnedPrivilege[]).map((action) => [action, earnedAt(choice, action)]);
}

/** Infinity for an action that no reputation earns. */
function thresholdOf(site: Site, action: Privilege): number {
  if (action in EARNED_PRIVILEGES) return earnedAt(site.settings.current.privileges, action as EarnedPrivilege);
  return (NOMINAL_PRIVILEGES as Partial<Record<Privilege, number>>)[action] ?? Infinity;
}

export function may(site: Site, viewer: Viewer, action: Privilege): boolean {
  if (!isActivated(viewer)) return false;
  if (action === 'admin.access') return viewer.role === 'admin';
  return isStaff(viewer) || viewer.reputation >= thresholdOf(site, action);
}

/** Says how much reputation an action needs, or that none is enough. */
export function whyNot(site: Site, action: Privilege): Message {
  const rank = thresholdOf(site, action);
  if (rank === Infinity) return { key: 'base.forbidden_error' };
  return { key: 'privilege.needed', values: { rank, action: { key: `privilege.needed_to.${action}` } } };
}

export function ensureMay(
  site: Site,
  viewer: Viewer,
  action: Privilege,
  reason: Reason = 'error.rank.fail_to_meet_the_condition',
): void {
  if (!may(site, viewer, action)) throw new Refusal(reason, { message: whyNot(site, action) });
}
