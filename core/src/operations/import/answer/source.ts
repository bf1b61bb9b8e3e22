import { raw, sql } from '../../../kernel/database';
import { addressOf } from '../../../modules/1-base/site';
import { linkPosts } from '../link-posts';
import { ANSWER_SOURCE } from '../model';
import type { Plan, Source, Step } from '../source';
import { clearSite, ensureOnlySamples, yieldAddress } from './clear-site';
import { locateAnswer } from './locate';
import { type AnswerContext, IS_GAIN, packAwards, packGains, packMembers } from './members';
import { prepareSettings, readSettings } from './settings';
import { stageDatabase } from './stage-database';
import { oldActivities, oldAwards, oldQuestions, oldTags, oldUsers } from './tables';
import { IS_SYNONYM, packSynonyms, packTagFollows, packTags } from './tags';
import { packThreads } from './threads';
import { Uploads } from './uploads';

interface AnswerOptions {
  /** Takes the place of the one in Answer's config. */
  connection?: string;
  /** The file with the CA certificate of Answer's database server. */
  ca?: string;
  /** Of the clock on Answer's server, which MySQL and PostgreSQL keep their times by. */
  timeZone?: string;
}

async function stepsOf(context: AnswerContext, adminId: number): Promise<Step[]> {
  const { staging } = context;
  const all = sql`true`;
  return [
    await staging.step(
      'members',
      oldUsers,
      all,
      (rows, batch) => (yieldAddress(adminId, batch), packMembers(context, rows, batch)),
    ),
    await staging.step('tags', oldTags, all, (rows, batch) => packTags(context, rows, batch)),
    await staging.step('synonyms', oldTags, IS_SYNONYM, packSynonyms),
    await staging.step('followers of tags', oldActivities, sql`kind = 'tag.follow'`, (rows, batch) =>
      packTagFollows(context, rows, batch),
    ),
    await staging.step('threads', oldQuestions, all, (rows, batch) => packThreads(context, rows, batch)),
    await staging.step('reputation', oldActivities, IS_GAIN, (rows, batch) => packGains(context, rows, batch)),
    await staging.step('badges', oldAwards, all, (rows, batch) => packAwards(context, rows, batch)),
  ];
}

/** Members, posts and tags keep their ids, so every old address leads where it did. */
export function answerSource(dir: string, { timeZone, ...server }: AnswerOptions): Source {
  return async (site, staging, report, progress) => {
    const { database, uploadsDir } = await locateAnswer(dir, staging.dir, server);
    const isUtc = database.dialect === 'sqlite';
    if (!isUtc && !timeZone)
      report.notes.push(
        "Times were read as UTC. If Answer's server kept another zone (its image uses Asia/Shanghai), give --time-zone.",
      );
    await stageDatabase(database, (!isUtc && timeZone) || 'UTC', staging, report, progress);

    const settings = await readSettings(staging);
    const oldUrl = typeof settings.site_url === 'string' ? settings.site_url.replace(/\/$/, '') : '';
    const newUrl = addressOf(site, '');
    if (oldUrl && oldUrl !== newUrl)
      report.notes.push(
        `Links and images move from ${oldUrl} to this site's address, ${newUrl}. If that is not its final one, set it before you import, or change it afterwards with "askloom restore --site-url".`,
      );
    const uploads = new Uploads(site, oldUrl);
    if (uploadsDir) await uploads.list(uploadsDir, report);
    else report.notes.push(`There is no uploads folder in ${dir}, so images keep their old addresses.`);
    const context = { site, staging, rewrite: uploads.rewrite };
    const saveSettings = await prepareSettings(context, settings, report);

    const highest = ['uniqid', 'question', 'answer', 'comment', 'tag'].map(
      (table) => `SELECT max(id) AS id FROM ${table}`,
    );
    const keys = {
      posts: await staging.value(raw(`SELECT max(id) FROM (${highest.join(' UNION ALL ')})`)),
      users: await staging.value(sql`SELECT max(id) FROM user`),
    };
    const adminId = Math.max(keys.users, 1) + 1;
    const plan: Plan = {
      identity: ANSWER_SOURCE,
      keys,
      check: ensureOnlySamples,
      async clear(tx) {
        await clearSite(site, tx, keys, adminId);
        // First, so that a private site's content is never public.
        await saveSettings(tx);
        return { postBase: 0, userBase: 0 };
      },
      steps: async (bases) => [
        uploads.step(adminId),
        ...(await stepsOf(context, adminId)),
        linkPosts(site, bases, plan),
      ],
    };
    return plan;
  };
}
