export const PATHS = {
  home: '/',
  login: '/users/login',
  logout: '/users/logout',
  signUp: '/users/register',
  accountRecovery: '/users/account-recovery',
  changeEmail: '/users/change-email',
  passwordReset: '/users/password-reset',
  accountActivation: '/users/account-activation',
  activationSuccess: '/users/account-activation/success',
  activationFailed: '/users/account-activation/failed',
  confirmNewEmail: '/users/confirm-new-email',
  confirmEmail: '/users/confirm-email',
  authLanding: '/users/auth-landing',
  unsubscribe: '/users/unsubscribe',
  centerAuth: '/user-center/auth',
  centerFailed: '/user-center/auth-failed',
  failure: '/50x',
  inactive: '/users/account-inactive',
  suspended: '/users/account-suspended',
  forbidden: '/403',
  settings: '/users/settings',
  plugins: '/admin/installed-plugins',
  addPlugins: '/admin/installed-plugins/add',
  tos: '/tos',
  privacy: '/privacy',
  badges: '/badges',
  spaces: '/spaces',
  groups: '/groups',
  notifications: '/users/notifications',
  review: '/review',
  createTag: '/tags/create',
  ask: '/questions/ask',
  articles: '/articles',
  writeArticle: '/articles/new',
} as const;

const IGNORED = [
  PATHS.login,
  PATHS.signUp,
  PATHS.accountRecovery,
  PATHS.changeEmail,
  PATHS.passwordReset,
  PATHS.accountActivation,
  PATHS.confirmNewEmail,
  PATHS.confirmEmail,
  PATHS.authLanding,
  '/user-center',
];

/** The pages on the way in. A private site shows them to visitors, and no error leads away from them. */
export function isIgnoredPath(path: string): boolean {
  return IGNORED.some((ignored) => path === ignored || path.startsWith(`${ignored}/`));
}

/** Pages that are only passed through, and so are not where to return to after a login. */
export function isOnTheWayIn(path: string): boolean {
  return isIgnoredPath(path) || /^\/(users\/(account-|logout|unsubscribe)|50x)/.test(path);
}

/** The path on this site of a page that a search engine shows from its cache, as `?q=cache:key:address`. */
export function pathOfCachedPage(search: string, siteUrl: string): string | undefined {
  const query = new URLSearchParams(search).get('q') ?? '';
  const { host } = new URL(siteUrl);
  const start = query.startsWith('cache:') ? query.indexOf(`${host}/`) : -1;
  return start < 0
    ? undefined
    : query
        .slice(start + host.length)
        .replace(/^[/\\]+/, '/')
        .split(' ')[0];
}
