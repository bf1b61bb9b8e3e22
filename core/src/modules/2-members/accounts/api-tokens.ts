import { LIMITS } from '@askloom/sdk/contract';
import { MINUTE } from '../../../kernel/clock';
import { type CacheDefinition, loaded, type RowOf, sql } from '../../../kernel/database';
import { invalid, Refusal } from '../../../kernel/errors';
import type { Member, Viewer } from '../../../kernel/http';
import { digest, newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import { apiTokens } from './model';
import { loadPeople, lockUser } from './queries';
import { asMember } from './sessions';

/** Tells a token from a login's, and lets a scanner for leaked secrets know it. */
const PREFIX = 'askloom_';
/** A use is noted this seldom, so that reading does not become writing. */
const TOUCH_MS = MINUTE;

type ApiToken = RowOf<typeof apiTokens>;

const TOKENS: CacheDefinition<ApiToken | undefined> = { max: 1000 };

export const isApiToken = (secret: string): boolean => secret.startsWith(PREFIX);

/** A token has its owner's present role and status, within its scope. */
export async function ownerOf({ db, clock }: Site, secret: string): Promise<Viewer> {
  const [now, tokenHash] = [clock(), digest(secret)];
  const token = await db.cached(TOKENS, tokenHash, () => db.find(apiTokens, { tokenHash }));
  if (!token || (token.expiresAt ?? Infinity) <= now) return undefined;
  const owner = loaded(await loadPeople(db, [token.userId]), token.userId);
  if (owner.status === 'deleted') return undefined;
  if (now - (token.usedAt ?? 0) > TOUCH_MS)
    await db.writeIfAble((tx) => tx.update(apiTokens, { id: token.id }, { usedAt: now }));
  return Object.assign(asMember(owner), { scope: token.scope });
}

export async function createToken(
  site: Site,
  owner: Member,
  { name, scope, expiresAt }: Pick<ApiToken, 'name' | 'scope' | 'expiresAt'>,
): Promise<{ id: number; token: string }> {
  if (scope === 'admin' && owner.role !== 'admin')
    throw new Refusal('base.forbidden_error', { message: { key: 'error.token.admins_only' } });
  if (expiresAt && expiresAt <= site.clock()) throw invalid('expires_at', 'validation.future');
  const token = PREFIX + newSecret();
  const { id } = await site.db.write(async (tx) => {
    await lockUser(tx, owner.id);
    const { max } = LIMITS.tokensPerMember;
    if ((await tx.count(apiTokens, sql`user_id = ${owner.id}`)) >= max)
      throw invalid('name', 'error.token.too_many', { max });
    return tx.insert(apiTokens, {
      userId: owner.id,
      name: name.trim(),
      scope,
      tokenHash: digest(token),
      createdAt: site.clock(),
      expiresAt,
    });
  });
  return { id, token };
}
