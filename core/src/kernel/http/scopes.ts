import { type Access, type CallName, TOKEN_SCOPES, type TokenScope } from '@askloom/sdk/contract';
import { Refusal } from '../errors';
import type { Viewer } from './access';

/** These would give whoever holds a token a way in that outlasts it, so they need a login. */
const NEED_A_LOGIN = new Set<string>([
  'GET user/tokens',
  'POST user/tokens',
  'DELETE user/tokens',
  'PUT user/password',
  'POST user/email/change/code',
  'POST connector/user/binding',
  'DELETE connector/user/unbinding',
  'PUT admin/user/password',
  'PUT admin/user/profile',
  'GET admin/user/activation',
  'POST admin/plugin/install',
  'POST admin/plugin/rollback',
  'PUT admin/plugin/catalogue',
  'POST admin/backup/link',
  // The mail server sees the links that reset passwords.
  'PUT admin/setting/smtp',
  // A script in the pages sees the login of each admin who opens one.
  'PUT admin/siteinfo/custom-css-html',
] satisfies CallName[]);

/** Of the calls that are not GETs, those that change nothing. */
const ONLY_READ = new Set<string>(['POST post/render'] satisfies CallName[]);

interface Declared {
  access: Access;
  read_only?: boolean;
}

/** The least scope that covers a call, or null if none does. `name` is a call's, or a plugin's route with its method. */
export function scopeFor(name: string, { access, read_only: readOnly }: Declared): TokenScope | null {
  if (NEED_A_LOGIN.has(name)) return null;
  const reads = readOnly ?? (name.startsWith('GET ') || ONLY_READ.has(name));
  return access === 'admin' ? 'admin' : reads ? 'read' : 'write';
}

/** Refuses what an API token's scope does not cover. */
export function ensureInScope(viewer: Viewer, name: string, declared: Declared): void {
  if (!viewer?.scope) return;
  const scope = scopeFor(name, declared);
  if (!scope) throw new Refusal('error.token.needs_login');
  if (TOKEN_SCOPES.indexOf(viewer.scope) < TOKEN_SCOPES.indexOf(scope))
    throw new Refusal('error.token.scope', { values: { scope } });
}
