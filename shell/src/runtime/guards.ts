import { MAIL_STATUS, ROLE_IDS, type CurrentUser, type LoginSettings } from '@askloom/sdk/contract';
import { isIgnoredPath, PATHS } from './paths';

export interface Navigation {
  user: Pick<CurrentUser, 'mail_status' | 'awaiting_approval' | 'status' | 'role_id'> | null;
  login: Pick<LoginSettings, 'login_required' | 'allow_new_registrations'>;
  path: string;
  /** Where to go once logged in. */
  returnTo: string;
}

/** Where to send the navigation instead, or undefined to let it in. */
export type Guard = (navigation: Navigation) => string | undefined;

const isSuspended = ({ user }: Navigation): boolean => user?.status === 'suspended';

/** Whoever waits for staff's approval is treated alike. */
const isUnverified = ({ user }: Navigation): boolean =>
  user !== null && (user.mail_status === MAIL_STATUS.unverified || user.awaiting_approval);

export const isStaff = (user: Navigation['user']): boolean => user !== null && user.role_id !== ROLE_IDS.user;

export const activated: Guard = (navigation) => {
  if (!navigation.user) return PATHS.login;
  if (isSuspended(navigation)) return PATHS.suspended;
  return isUnverified(navigation) ? PATHS.inactive : undefined;
};

export const staff: Guard = (navigation) =>
  activated(navigation) ?? (isStaff(navigation.user) ? undefined : PATHS.forbidden);

export const admin: Guard = (navigation) =>
  activated(navigation) ?? (navigation.user?.role_id === ROLE_IDS.admin ? undefined : PATHS.forbidden);

/** The tabs of a profile that only its owner sees. */
export const ownTabs: Guard = (navigation) =>
  /^\/users\/[^/]+\/(bookmarks|votes)$/.test(navigation.path) ? activated(navigation) : undefined;

export const loggedIn: Guard = (navigation) => (navigation.user ? undefined : PATHS.login);

export const loggedOut: Guard = (navigation) =>
  navigation.user ? (activated(navigation) ?? navigation.returnTo) : undefined;

export const signUp: Guard = (navigation) =>
  loggedOut(navigation) ?? (navigation.login.allow_new_registrations ? undefined : PATHS.home);

export const unverified: Guard = (navigation) => {
  if (!navigation.user) return PATHS.login;
  return isUnverified(navigation) ? undefined : navigation.returnTo;
};

export const notActivated: Guard = (navigation) =>
  loggedIn(navigation) ?? (isUnverified(navigation) ? undefined : PATHS.home);

const OPEN_TO_ALL: string[] = [
  PATHS.logout,
  PATHS.suspended,
  PATHS.unsubscribe,
  PATHS.failure,
  PATHS.tos,
  PATHS.privacy,
];

/** Holds on every page. */
export const site: Guard = (navigation) => {
  const { path, login } = navigation;
  if (OPEN_TO_ALL.includes(path)) return undefined;
  if (isSuspended(navigation)) return PATHS.suspended;
  return login.login_required && !isIgnoredPath(path) && path !== PATHS.inactive ? activated(navigation) : undefined;
};

export const suspended: Guard = (navigation) => (isSuspended(navigation) ? undefined : PATHS.home);
