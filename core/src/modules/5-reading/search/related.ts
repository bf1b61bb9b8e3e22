// Finding related questions costs several times what the rest of a page does, so each question's are stored.
import { setTimeout as delay } from 'node:timers/promises';
import type { SiteEvent } from '@askloom/sdk/contract';
import { DAY, HOUR, SECOND } from '../../../kernel/clock';
import { column, contains, defineTable, isIn, sql, UNSYNCED, withoutRecording } from '../../../kernel/database';
import { defineQueue, firstJobOf } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { guestAccess, readableQuestions } from '../../3-content/access';
import { loadQuestions, type Question, questions } from '../../3-content/questions';
import { findRelated } from './find-related';

export const relatedLists = defineTable(
  'related_questions',
  {
    questionId: column.givenKey,
    /** The question's. An edit may have changed its title or its tags. */
    version: column.integer,
    /** With a space on both sides of each. Whether each is still listed is decided when it is read. */
    ids: column.text,
    foundAt: column.time,
  },
  { uncached: true },
);

/** A page does not wait longer than this for the search plugin. */
const PATIENCE_MS = 500;
const RENEW_AFTER_MS = 30 * DAY;

/** Goes through the questions that lack a list or have an old one, newest first, with about a tenth of one core. */
const WALK = defineQueue<{ beforeId?: number }>('related-walk');
const WALK_BATCH = 20;
const WALK_REST_MS = SECOND;
const UPKEEP_REST_MS = 200;

async function store(site: Site, question: Question, ids: number[]): Promise<void> {
  // An index that is still being filled has given too little to keep.
  if (await site.plugins.isSearchBehind()) return;
  await site.db.writeIfAble((tx) =>
    tx.query(
      sql`INSERT INTO related_questions (question_id, version, ids, found_at)
        VALUES (${question.id}, ${question.version}, ${` ${ids.join(' ')} `}, ${site.clock()}) ON CONFLICT (question_id)
        DO UPDATE SET version = excluded.version, ids = excluded.ids, found_at = excluded.found_at`,
    ),
  );
}

/** The lists of the questions that it is close to may now need it, and after an edit or a move those that have it may not. */
async function dropListsAround(site: Site, question: Question, wasEdited: boolean): Promise<void> {
  const { db } = site;
  const { ids } = await findRelated(site, question);
  if (wasEdited)
    ids.push(
      question.id,
      ...(await db.backgroundReader.ids(
        sql`SELECT question_id AS id FROM related_questions WHERE ids ${contains(` ${question.id} `)}`,
      )),
    );
  await db.write((tx) => tx.query(sql`DELETE FROM related_questions WHERE question_id ${isIn(ids)}`), UNSYNCED);
}

/** The closest first, whoever may read them. A question that the job has not reached gets its list now. */
export async function relatedIds(site: Site, question: Question): Promise<number[]> {
  const stored = await site.db.find(relatedLists, { questionId: question.id });
  if (stored?.version === question.version) return stored.ids.split(' ').filter(Boolean).map(Number);

  // A stored list does not follow every write either.
  return withoutRecording(async () => {
    const { ids, wasSearched } = await findRelated(site, question, PATIENCE_MS);
    if (wasSearched)
      store(site, question, ids).catch((err: unknown) => site.log.debug({ err }, 'Cannot store related questions'));
    return ids;
  });
}

async function walk(site: Site, beforeId?: number): Promise<void> {
  const { db, jobs, clock } = site;
  const batch = await db.backgroundReader.select(
    questions,
    sql`WHERE ${beforeId ? sql`id < ${beforeId}` : sql`true`} AND ${readableQuestions(await guestAccess(site, () => true), 'published')}
      AND NOT EXISTS (SELECT 1 FROM related_questions WHERE question_id = questions.id
        AND related_questions.version = questions.version AND found_at > ${clock() - RENEW_AFTER_MS})
      ORDER BY id DESC LIMIT ${WALK_BATCH}`,
  );
  // What is left undone is found by the next hour's walk.
  for (const question of batch) {
    const { ids, wasSearched } = await findRelated(site, question);
    if (!jobs.isRunning) return;
    if (wasSearched) await store(site, question, ids);
  }
  if (batch.length < WALK_BATCH) return;
  await db.write((tx) => jobs.enqueue(tx, WALK, { beforeId: batch.at(-1)?.id }, clock() + WALK_REST_MS), UNSYNCED);
}

export async function storeRelatedInBackground(site: Site): Promise<void> {
  site.outbox.subscribe(
    'related',
    ['question.asked', 'question.edited', 'question.moved', 'question.recovered'],
    async (events) => {
      const idsOf = (given: SiteEvent[]): number[] => given.flatMap((event) => ('postId' in event ? event.postId : []));
      const edited = idsOf(events.filter(({ name }) => name === 'question.edited' || name === 'question.moved'));
      const changed = await loadQuestions(site.db.backgroundReader, idsOf(events));
      for (const [index, question] of [...changed.values()].entries()) {
        // So that a burst of questions is not slowed by its own upkeep.
        if (index > 0 && site.jobs.isRunning) await delay(UPKEEP_REST_MS);
        await dropListsAround(site, question, edited.includes(question.id));
      }
    },
  );
  site.jobs.handle(WALK, ({ beforeId }) => walk(site, beforeId));
  await site.jobs.repeat('related-questions', HOUR, async () => (await firstJobOf(site.db, WALK.name)) ?? walk(site));
}
