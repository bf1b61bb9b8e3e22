import { type Access, type CallName, TOKEN_SCOPES } from '@askloom/sdk/contract';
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
  'POST admin/backup/link',
] satisfies CallName[]);

/** Of the calls that are not GETs, those that change nothing. */
const ONLY_READ = new Set<string>(['POST post/render'] satisfies CallName[]);

/** Refuses what an API token's scope does not cover. `name` is a call's, or a plugin's route with its method. */
export function ensureInScope(
  viewer: Viewer,
  name: string,
  { access, read_only: readOnly }: { access: Access; read_only?: boolean },
): void {
  if (!viewer?.scope) return;
  if (NEED_A_LOGIN.has(name)) throw new Refusal('error.token.needs_login');
  const reads = readOnly ?? (name.startsWith('GET ') || ONLY_READ.has(name));
  const scope = access === 'admin' ? 'admin' : reads ? 'read' : 'write';
  if (TOKEN_SCOPES.indexOf(viewer.scope) < TOKEN_SCOPES.indexOf(scope))
    throw new Refusal('error.token.scope', { values: { scope } });
}
