import { type Call, TOKEN_SCOPES, type TokenScope } from '@askloom/sdk/contract';
import { Refusal } from '../errors';
import type { Viewer } from './access';

/** The least scope that covers a call or a plugin's route, or null if none does. */
export function scopeFor({ access, scope }: Pick<Call, 'access' | 'scope'>, onlyReads: boolean): TokenScope | null {
  if (scope) return scope === 'none' ? null : scope;
  return access === 'admin' ? 'admin' : onlyReads ? 'read' : 'write';
}

/** Refuses an API token that lacks the scope. A login has every scope. */
export function ensureInScope(viewer: Viewer, scope: TokenScope | null): void {
  if (!viewer?.scope) return;
  if (!scope) throw new Refusal('error.token.needs_login');
  if (TOKEN_SCOPES.indexOf(viewer.scope) < TOKEN_SCOPES.indexOf(scope))
    throw new Refusal('error.token.scope', { values: { scope } });
}
