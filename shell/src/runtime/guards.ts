import { MAIL_STATUS, ROLE_IDS, type CurrentUser, type LoginSettings } from '@askloom/sdk/contract';
import { isIgnoredPath, PATHS } from './paths';

export interface Visit {
  user: Pick<CurrentUser, 'mail_status' | 'awaiting_approval' | 'status' | 'role_id'> | null;
  login: Pick<LoginSettings, 'login_required' | 'allow_new_registrations'>;
  path: string;
  /** Where to go once logged in. */
  returnTo: string;
}

/** Where to send the visit instead, or undefined to let it in. */
export type Guard = (visit: Visit) => string | undefined;

const isSuspended = ({ user }: Visit): boolean => user?.status === 'suspended';

/** Whoever waits for staff's approval is treated alike. */
const isUnverified = ({ user }: Visit): boolean =>
  user !== null && (user.mail_status === MAIL_STATUS.unverified || user.awaiting_approval);

export const isStaff = (user: Visit['user']): boolean => user !== null && user.role_id !== ROLE_IDS.user;

export const activated: Guard = (visit) => {
  if (!visit.user) return PATHS.login;
  if (isSuspended(visit)) return PATHS.suspended;
  return isUnverified(visit) ? PATHS.inactive : undefined;
};

export const staff: Guard = (visit) => activated(visit) ?? (isStaff(visit.user) ? undefined : PATHS.forbidden);

export const admin: Guard = (visit) =>
  activated(visit) ?? (visit.user?.role_id === ROLE_IDS.admin ? undefined : PATHS.forbidden);

/** The tabs of a profile that only its owner sees. */
export const ownTabs: Guard = (visit) =>
  /^\/users\/[^/]+\/(bookmarks|votes)$/.test(visit.path) ? activated(visit) : undefined;

export const loggedIn: Guard = (visit) => (visit.user ? undefined : PATHS.login);

export const loggedOut: Guard = (visit) => (visit.user ? (activated(visit) ?? visit.returnTo) : undefined);

export const signUp: Guard = (visit) =>
  loggedOut(visit) ?? (visit.login.allow_new_registrations ? undefined : PATHS.home);

export const unverified: Guard = (visit) => {
  if (!visit.user) return PATHS.login;
  return isUnverified(visit) ? undefined : visit.returnTo;
};

/** Also for a visitor, whose link may have died in another browser than the one they signed up in. */
export const notActivated: Guard = (visit) => (visit.user && !isUnverified(visit) ? PATHS.home : undefined);

const OPEN_TO_ALL: string[] = [
  PATHS.logout,
  PATHS.suspended,
  PATHS.unsubscribe,
  PATHS.failure,
  PATHS.tos,
  PATHS.privacy,
];

/** Holds on every page. */
export const site: Guard = (visit) => {
  const { path, login } = visit;
  if (OPEN_TO_ALL.includes(path)) return undefined;
  if (isSuspended(visit)) return PATHS.suspended;
  return login.login_required && !isIgnoredPath(path) && path !== PATHS.inactive ? activated(visit) : undefined;
};

/** A suspended member who tries to log in is sent here too, without a token. */
export const suspended: Guard = (visit) => (visit.user && !isSuspended(visit) ? PATHS.home : undefined);
