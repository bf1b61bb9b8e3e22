import { MAX_KEY } from '@askloom/sdk/contract';
import { SECOND, unixSeconds } from '../../../kernel/clock';
import { sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { createToken } from './api-tokens';
import { apiTokens } from './model';
import { tokenRules } from './token-rules';

export function tokenRoutes(site: Site, api: Api): void {
  api.intercept(tokenRules(site));
  api.on('GET user/tokens', async ({ viewer }) =>
    (await site.db.select(apiTokens, sql`WHERE user_id = ${viewer.id} ORDER BY id DESC`)).map(
      ({ id, name, scope, ...times }) => ({
        id: String(id),
        name,
        scope,
        created_at: unixSeconds(times.createdAt),
        expires_at: unixSeconds(times.expiresAt),
        last_used_at: unixSeconds(times.usedAt),
      }),
    ),
  );
  api.on('POST user/tokens', async ({ viewer, input: { name, scope, expires_at: expiry } }) => {
    const { id, token } = await createToken(site, viewer, { name, scope, expiresAt: expiry ? expiry * SECOND : null });
    return { id: String(id), token };
  });
  api.on('DELETE user/tokens', async ({ viewer, input }) => {
    const id = Math.min(Number(input.id), MAX_KEY);
    if (!(await site.db.write((tx) => tx.delete(apiTokens, { id, userId: viewer.id }))))
      throw new Refusal('base.not_found');
  });
}
