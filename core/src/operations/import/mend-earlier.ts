// Puts right what imports stored before they knew better.
import { MAX_KEY } from '@askloom/sdk/contract';
import { isIn, sql, type Tx } from '../../kernel/database';
import { changeSettings } from '../../modules/1-base/audit';
import type { Site } from '../../modules/1-base/site';
import { withNearestBase } from '../../modules/2-members/reputation';
import { removeFalseEdits } from './answer/false-edits';
import { domainRulesFor, encryptionFor, unescaped } from './answer/translate';
import { ANSWER_SOURCE, type Import, imports } from './model';
import { SAMPLE, untouchedSamples } from './samples';
import { INVENTED_POSTS } from './stack-exchange/invented';
import { withdrawQuestion } from './withdraw';

async function mendSettings(site: Site, tx: Tx): Promise<void> {
  const { general, login, smtp, privileges } = await site.settings.read(tx);
  await changeSettings(site, tx, null, 'general', {
    short_description: unescaped(general.short_description),
    description: unescaped(general.description),
  });
  await changeSettings(site, tx, null, 'login', domainRulesFor(login.allow_email_domains, []));
  if (smtp.smtp_host && smtp.encryption === '')
    await changeSettings(site, tx, null, 'smtp', { encryption: encryptionFor(smtp.smtp_port, smtp.smtp_password, []) });
  await site.settings.save(tx, 'privileges', withNearestBase(privileges));
}

/** Only imported posts have a licence, and no real dump comes near these ids. */
async function withdrawInvented(site: Site, tx: Tx, { postBase }: Import): Promise<void> {
  const keys = INVENTED_POSTS.map((id) => postBase + id).filter((key) => key <= MAX_KEY);
  const ids = await tx.values(
    sql`SELECT id FROM posts WHERE id ${isIn(keys)} AND type = 'question' AND licence IS NOT NULL`,
  );
  for (const id of ids) await withdrawQuestion(site, tx, id);
}

/** Once members have asked questions of their own, the samples no longer lead the list, and the owner may have chosen to keep them. */
async function withdrawSamples(site: Site, tx: Tx): Promise<void> {
  const own = await tx.values(
    sql`SELECT id FROM posts WHERE id > ${SAMPLE.posts} AND type = 'question' AND licence IS NULL LIMIT 1`,
  );
  if (own.length === 0) for (const id of await untouchedSamples(tx)) await withdrawQuestion(site, tx, id);
}

async function mendAnswerImport(site: Site, tx: Tx, { finishedAt }: Import): Promise<void> {
  await mendSettings(site, tx);
  await removeFalseEdits(tx, finishedAt ?? site.clock());
}

async function mendDumpImport(site: Site, tx: Tx, record: Import): Promise<void> {
  await withdrawInvented(site, tx, record);
  await withdrawSamples(site, tx);
}

export function mendEarlierImports(site: Site): Promise<void> {
  return site.db.write(async (tx) => {
    await tx.liftTimeouts();
    for (const record of await tx.select(imports, sql`WHERE is_sparse`))
      await (record.source === ANSWER_SOURCE ? mendAnswerImport : mendDumpImport)(site, tx, record);
  });
}
