import type { ArchiveRecordType } from '@askloom/sdk/contract';
import { type Sql, sql } from '../../../kernel/database';
import { OldSite } from '../../../modules/7-web/old-addresses';
import type { ImportBatch } from '../batch';
import { linkPosts } from '../link-posts';
import { imports } from '../model';
import { oldSiteStep } from '../old-site-step';
import type { Plan, Source, Step } from '../source';
import { filesStep } from './files';
import { joinRecords } from './join-records';
import { packMembers } from './members';
import { Places } from './places';
import { privacyFor, privacyStep } from './privacy';
import { packReputations } from './reputations';
import { enclose, ensureRoom, packGroups, packMemberships, packSpaces } from './spaces';
import { type ArchiveFiles, refusal, stageArchive } from './stage-archive';
import type { Context } from './surroundings';
import { entries, recordsIn, type Staged } from './tables';
import { packSynonyms, packTags } from './tags';
import { Targets, urlsOrNowhere } from './targets';
import { threadsStep } from './threads';
import { packAddresses, packFollows } from './ties';

/** For records that make a row or two each. */
const LARGE_BATCH = 2000;

/** The one loader of archives, whoever has made them. */
export function archiveSource(given: ArchiveFiles): Source {
  return async (site, staging, report, progress) => {
    const { header, urls, rules } = await stageArchive(given, staging, report, progress);
    const targets = new Targets(staging, new OldSite(urlsOrNowhere(urls), rules));
    progress('Checking', 0, 1);
    const fail: Parameters<typeof joinRecords>[3] = (place, problem) => {
      throw refusal(given, place, problem);
    };
    await joinRecords(staging, targets, report, header.skip_orphans ? undefined : fail);

    const identity = header.source ?? `Archive ${staging.digest().slice(0, 12)}`;
    const earlier = await site.db.find(imports, { source: identity });
    const privacy = header.private && !earlier?.finishedAt ? await privacyFor(site, identity, report) : undefined;
    if (privacy === 'enclose it') await enclose(staging);
    const [adminId = 0] = await site.db.values(sql`SELECT min(id) FROM users WHERE role = 'admin'`);

    const plan: Plan = {
      identity,
      keys: {
        posts: await staging.value(sql`SELECT max(id) FROM posts`),
        users: await staging.value(sql`SELECT max(id) FROM members`),
      },
      check: () => ensureRoom(site, staging),
      async steps(bases) {
        if (earlier?.finishedAt) return [];
        const context: Context = {
          site,
          staging,
          targets,
          adminId,
          places: new Places(site, staging, identity, bases),
        };
        const each = <Type extends ArchiveRecordType>(
          name: string,
          type: Type,
          pack: (records: Staged<Type>[], batch: ImportBatch) => unknown,
          { only = sql`true`, size }: { only?: Sql; size?: number } = {},
        ): Promise<Step> =>
          staging.step(
            name,
            entries,
            sql`type = ${type} AND ${only}`,
            (rows, batch) => pack(recordsIn(rows), batch),
            size,
          );

        return [
          ...(privacy ? [privacyStep(context, privacy)] : []),
          await filesStep(context, given.root),
          await each('members', 'member', (records, batch) => packMembers(context, records, batch)),
          await each('groups', 'group', (records, batch) => packGroups(context, records, batch)),
          await each('memberships', 'membership', (records, batch) => packMemberships(context, records, batch), {
            size: LARGE_BATCH,
          }),
          await each('spaces', 'space', (records, batch) =>
            packSpaces(context, privacy === 'enclose it', records, batch),
          ),
          await each('tags', 'tag', (records, batch) => packTags(context, records, batch)),
          await each('synonyms', 'tag', packSynonyms, { only: sql`data ->> 'synonym_of' IS NOT NULL` }),
          await threadsStep(context),
          linkPosts(site, bases, plan),
          await each('reputation', 'member', (records, batch) =>
            packReputations(context, plan.keys.posts, records, batch),
          ),
          await each('follows', 'follow', (records, batch) => packFollows(context, records, batch), {
            only: sql`parent = ''`,
            size: LARGE_BATCH,
          }),
          ...((await staging.db.find(entries, { type: 'address' }))
            ? [oldSiteStep(identity, new OldSite(urls, rules))]
            : []),
          await each('old addresses', 'address', (records, batch) => packAddresses(context, identity, records, batch), {
            size: LARGE_BATCH,
          }),
        ];
      },
    };
    return plan;
  };
}
