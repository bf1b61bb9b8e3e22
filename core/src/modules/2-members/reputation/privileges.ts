import {
  EARNED_PRIVILEGES,
  type EarnedPrivilege,
  NOMINAL_PRIVILEGES,
  type Privilege,
  STAFF_PRIVILEGES,
} from '@askloom/sdk/contract';
import type { Message } from '../../../kernel/errors';
import { isActivated, isStaff, type Viewer } from '../../../kernel/http';
import type { SettingGroups } from '../../1-base/site';

/** The preset that the admin has chosen, and the thresholds of the custom one. */
export type PrivilegeSettings = SettingGroups['privileges'];

const KNOWN = new Set([
  ...Object.keys({ ...EARNED_PRIVILEGES, ...NOMINAL_PRIVILEGES }),
  ...STAFF_PRIVILEGES,
  'admin.access',
]);

/** What a bot may do, whatever reputation it has. The rest takes moderating the space. */
const TAKING_PART: Privilege[] = [
  'question.add',
  'answer.add',
  'comment.add',
  'report.add',
  'link.url_limit',
  'tag.add',
  'question.vote_up',
  'question.vote_down',
  'answer.vote_up',
  'answer.vote_down',
  'comment.vote_up',
  'answer.invite_someone_to_answer',
];

export function isPrivilege(name: string): name is Privilege {
  return KNOWN.has(name);
}

function earnedAt({ level, base, custom }: PrivilegeSettings, action: EarnedPrivilege): number {
  const [lax, young, mature] = EARNED_PRIVILEGES[action];
  const presets = { 1: lax, 2: young, 3: mature };
  return level === 99 ? (custom[action] ?? presets[base]) : presets[level];
}

/** Those of `custom` that differ from a preset's. */
function changesFrom(
  preset: PrivilegeSettings['base'],
  custom: PrivilegeSettings['custom'],
): PrivilegeSettings['custom'] {
  const entries = Object.entries(custom) as [EarnedPrivilege, number][];
  return Object.fromEntries(
    entries.filter(([action, value]) => value !== earnedAt({ level: preset, base: preset, custom }, action)),
  );
}

/**
 * For custom thresholds that do not say which preset they began from, as an import's: takes the one that
 * most of them match. The thresholds in force stay as they are.
 */
export function withNearestBase(settings: PrivilegeSettings): PrivilegeSettings {
  const { level } = settings;
  const custom = level === 99 ? Object.fromEntries(thresholdsAt(settings)) : settings.custom;
  const distance = (preset: PrivilegeSettings['base']): number => Object.keys(changesFrom(preset, custom)).length;
  const base = ([1, 2, 3] as const).reduce(
    (nearest, preset) => (distance(preset) < distance(nearest) ? preset : nearest),
    level === 99 ? settings.base : level,
  );
  return { level, base, custom: changesFrom(base, custom) };
}

/** The settings after a change of level. Custom starts from the preset in force, with what the admin changed last time. */
export function atLevel(settings: PrivilegeSettings, level: PrivilegeSettings['level']): PrivilegeSettings {
  if (level !== 99 || settings.level === 99) return { ...settings, level };
  return { level, base: settings.level, custom: changesFrom(settings.base, settings.custom) };
}

/** The reputation that each configurable action needs, in the order in which they are shown. */
export function thresholdsAt(settings: PrivilegeSettings): [EarnedPrivilege, number][] {
  return (Object.keys(EARNED_PRIVILEGES) as EarnedPrivilege[]).map((action) => [action, earnedAt(settings, action)]);
}

/** Infinity for an action that no reputation earns. */
function thresholdOf(settings: PrivilegeSettings, action: Privilege): number {
  if (action in EARNED_PRIVILEGES) return earnedAt(settings, action as EarnedPrivilege);
  return (NOMINAL_PRIVILEGES as Partial<Record<Privilege, number>>)[action] ?? Infinity;
}

export function hasPrivilege(settings: PrivilegeSettings, viewer: Viewer, action: Privilege): boolean {
  if (!isActivated(viewer)) return false;
  if (action === 'admin.access') return viewer.role === 'admin';
  return isStaff(viewer) || hasEarned(settings, viewer, action);
}

/** By reputation alone, which is all that counts for staff in a space that they do not moderate. */
export function hasEarned(settings: PrivilegeSettings, viewer: Viewer, action: Privilege): boolean {
  if (!isActivated(viewer)) return false;
  if (viewer.bot) return TAKING_PART.includes(action) || (viewer.bot.moderates && action === 'tag.use_reserved_tag');
  return viewer.reputation >= thresholdOf(settings, action);
}

/** Says how much reputation an action needs, or that none is enough. */
export function whyNot(settings: PrivilegeSettings, action: Privilege): Message {
  const rank = thresholdOf(settings, action);
  if (rank === Infinity) return { key: 'base.forbidden_error' };
  return { key: 'privilege.needed', values: { rank, action: { key: `privilege.needed_to.${action}` } } };
}
