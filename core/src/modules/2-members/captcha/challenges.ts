import { type PluginHost, refuseFailure } from '../../../host';
import { MINUTE } from '../../../kernel/clock';
import { column, defineTable, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { RetentionRule } from '../../../kernel/retention';
import { digest, newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';

const LIFETIME_MS = 6 * MINUTE;

export const challenges = defineTable(
  'challenges',
  {
    idHash: column.text,
    provider: column.text,
    secret: column.text,
    expiresAt: column.time,
  },
  { uncached: true },
);

type Captcha = NonNullable<PluginHost['hooks']['captcha']>;

export async function issueChallenge(
  site: Site,
  { provider, create }: Captcha,
): Promise<{ id: string; challenge: string }> {
  const created = await create.promise(null).catch(refuseFailure);
  if (!created) throw new Refusal('error.plugin.unavailable');
  const { challenge, secret } = created;
  const id = newSecret();
  await site.db.write((tx) =>
    tx.insert(challenges, {
      idHash: digest(id),
      provider,
      secret: JSON.stringify(secret),
      expiresAt: site.clock() + LIFETIME_MS,
    }),
  );
  return { id, challenge };
}

/** A challenge allows one try, so it is used up before the plugin is asked. */
export async function isSolved(site: Site, { provider, verify }: Captcha, id: string, code: string): Promise<boolean> {
  const challenge = await site.db.write(async (tx) => {
    const found = await tx.lock(challenges, { idHash: digest(id), provider });
    await tx.delete(challenges, { idHash: digest(id) });
    return found;
  });
  if (!challenge || challenge.expiresAt <= site.clock()) return false;
  return (await verify.promise({ secret: JSON.parse(challenge.secret) as string, code }).catch(refuseFailure)) === true;
}

export const CHALLENGE_RETENTION: RetentionRule<typeof challenges> = {
  table: challenges,
  key: 'idHash',
  expired: (now) => sql`expires_at <= ${now}`,
};
