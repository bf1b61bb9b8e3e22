import { setTimeout as delay } from 'node:timers/promises';
import { type CacheDefinition, loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { guestAccess } from '../../3-content/access';
import { listQuestions, type Question } from '../../3-content/questions';
import { loadQuestionTags, type Tag } from '../../3-content/tags';
import { rankQuestions, restrictedAmong } from './like-questions';
import { plainQuery } from './model';

/** Twice as many as are shown, since some may be deleted or unlisted later. */
const KEPT = 12;

const BEST_IN_TAG: CacheDefinition<number[]> = { max: 2000 };

const familiesOf = (tags: Tag[]): Set<number> => new Set(tags.map((tag) => tag.mainTagId ?? tag.id));

/**
 * The closest questions first, from its own space and the open ones. The best match by words is worth as much as having all
 * the same tags, and each next match less. Without the search plugin's answer, they go by tags alone.
 */
export async function findRelated(
  site: Site,
  question: Question,
  patienceMs?: number,
): Promise<{ ids: number[]; wasSearched: boolean }> {
  const { db } = site;
  const access = await guestAccess(site, ({ id }) => id === question.spaceId);
  const ownTags = loaded(await loadQuestionTags(db, [question.id]), question.id);
  const own = familiesOf(ownTags);
  const search = rankQuestions(site, {
    purpose: 'related',
    access,
    query: plainQuery(question.title),
    sourceSpaceIds: restrictedAmong(access, [question.spaceId]),
  });
  const [ranked, ...inTags] = await Promise.all([
    patienceMs ? Promise.race([search, delay(patienceMs, undefined, { ref: false })]) : search,
    ...ownTags.map(({ slug }) =>
      db.cached(BEST_IN_TAG, `${question.spaceId} ${slug}`, async () => {
        const best = await listQuestions(site, access, { order: 'score', tag: slug }, { page: 1, size: KEPT });
        return best.questions.map(({ id }) => id);
      }),
    ),
  ]);

  const byWords = (ranked ?? []).filter((id) => id !== question.id);
  const candidates = [...new Set([...byWords, ...inTags.flat()])].filter((id) => id !== question.id);
  const tags = await loadQuestionTags(db, candidates);

  const closeness = (id: number): number => {
    const shared = [...familiesOf(loaded(tags, id))].filter((family) => own.has(family)).length;
    const place = byWords.indexOf(id);
    return shared / Math.max(own.size, 1) + (place < 0 ? 0 : 4 / (4 + place));
  };
  return {
    ids: candidates.sort((a, b) => closeness(b) - closeness(a)).slice(0, KEPT),
    wasSearched: ranked !== undefined,
  };
}
