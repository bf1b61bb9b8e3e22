// Puts right what imports stored before they knew better.
import { MAX_KEY } from '@askloom/sdk/contract';
import { isIn, sql, type Tx } from '../../kernel/database';
import { changeSettings } from '../../modules/1-base/audit';
import type { Site } from '../../modules/1-base/site';
import { domainRulesFor, unescaped } from './answer/translate';
import { ANSWER_SOURCE, type Import, imports } from './model';
import { INVENTED_POSTS } from './stack-exchange/invented';
import { withdrawQuestion } from './withdraw';

async function mendSettings(site: Site, tx: Tx): Promise<void> {
  const { general, login } = await site.settings.read(tx);
  await changeSettings(site, tx, null, 'general', {
    short_description: unescaped(general.short_description),
    description: unescaped(general.description),
  });
  await changeSettings(site, tx, null, 'login', domainRulesFor(login.allow_email_domains, []));
}

/** Only imported posts have a licence, and no real dump comes near these ids. */
async function withdrawInvented(site: Site, tx: Tx, { postBase }: Import): Promise<void> {
  const keys = INVENTED_POSTS.map((id) => postBase + id).filter((key) => key <= MAX_KEY);
  const ids = await tx.values(
    sql`SELECT id FROM posts WHERE id ${isIn(keys)} AND type = 'question' AND licence IS NOT NULL`,
  );
  for (const id of ids) await withdrawQuestion(site, tx, id);
}

export function mendEarlierImports(site: Site): Promise<void> {
  return site.db.write(async (tx) => {
    for (const record of await tx.select(imports, sql`WHERE is_sparse`))
      await (record.source === ANSWER_SOURCE ? mendSettings(site, tx) : withdrawInvented(site, tx, record));
  });
}
