// Questions in a sidebar. Little is read of them, so a vote on one ends no cached page but its own.
import type { QuestionBrief } from '@askloom/sdk/contract';
import { keyed, narrowed, type RowOf, sql, type Sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Access, presentSpaceOf, readableQuestions } from '../access';
import { questions } from './model';
import { presentName } from './present';

const briefs = narrowed(questions, ['id', 'spaceId', 'title', 'slug', 'answerCount', 'isArticle']);

type Brief = RowOf<typeof briefs>;

async function listedAmong(site: Site, access: Access, ids: number[], rest: Sql): Promise<Brief[]> {
  if (ids.length === 0) return [];
  return site.db.select(
    briefs,
    sql`WHERE ${keyed(questions, 'id', ids)} AND ${readableQuestions(access, 'listed')} ${rest}`,
  );
}

const present = (site: Site, access: Access, brief: Brief): QuestionBrief =>
  Object.assign(presentName(site, brief), { answer_count: brief.answerCount, space: presentSpaceOf(access, brief) });

/** The first few of these questions that are listed. */
export async function firstBriefs(site: Site, access: Access, ids: number[], limit: number): Promise<QuestionBrief[]> {
  const listed = await listedAmong(site, access, ids, sql``);
  return listed
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .slice(0, limit)
    .map((brief) => present(site, access, brief));
}

/** The newest few, with pinned ones first as in any list. */
export async function newestBriefs(site: Site, access: Access, ids: number[], limit: number): Promise<QuestionBrief[]> {
  const listed = await listedAmong(
    site,
    access,
    ids,
    sql`ORDER BY pinned DESC, created_at DESC, id DESC LIMIT ${limit}`,
  );
  return listed.map((brief) => present(site, access, brief));
}
