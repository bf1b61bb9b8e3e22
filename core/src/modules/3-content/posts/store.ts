import { insertAll, isIn, type NewRow, sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { type Body, type StoredText, texts } from '../../1-base/texts';
import { uploadsIn } from '../../2-members/uploads';
import { indexMentions, joinMentions } from './mentions';
import { withOwnTargets } from './targets';
import { recordUploadUses, type Submitted } from './upload-uses';

/** Renders one post whose HTML is a stand-in or out of date, with the queue's back-off. */
export const RENDER_AGAIN = defineQueue<{ postId: number }>('render-retry');

type Stored = Body & { id: number };

const storedAs = (id: number, body: Body): Stored => ({ ...body, id, html: withOwnTargets(body.html, id) });

async function followUp(site: Site, tx: Tx, stored: Stored[]): Promise<void> {
  const standIns = stored.filter(({ renderedWith }) => renderedWith === null).map(({ id }) => id);
  const ids = new Set([...standIns, ...(await indexMentions(tx, stored))]);
  site.jobs.enqueueAll(
    tx,
    RENDER_AGAIN,
    Array.from(ids, (postId) => ({ postId })),
  );
}

export async function storeText(site: Site, tx: Tx, type: StoredText['type'], body: Submitted): Promise<number> {
  const { id } = await tx.insert(texts, { type, ...body });
  const stored = storedAs(id, body);
  if (stored.html !== body.html) await tx.update(texts, { id }, { html: stored.html });
  await recordUploadUses(tx, [{ id, uploads: body.uploads }]);
  await followUp(site, tx, [stored]);
  return id;
}

/** For posts that bring their keys. */
export async function storeTexts(site: Site, tx: Tx, rows: (NewRow<typeof texts.columns> & Stored)[]): Promise<void> {
  const stored = rows.map((row) => ({ ...row, ...storedAs(row.id, row) }));
  await insertAll(tx, texts, stored);
  await recordUploadUses(
    tx,
    rows.map(({ id, markdown }) => ({ id, uploads: uploadsIn(markdown) })),
  );
  await followUp(site, tx, stored);
}

export async function replaceText(site: Site, tx: Tx, id: number, body: Submitted): Promise<void> {
  const stored = storedAs(id, body);
  await tx.update(texts, { id }, { ...body, html: stored.html });
  await recordUploadUses(tx, [{ id, uploads: body.uploads }]);
  await followUp(site, tx, [stored]);
}

/** Stores a new rendering of a text, unless the text has been edited since it was read. */
export async function replaceRendering(site: Site, tx: Tx, { id, mentions }: StoredText, body: Body): Promise<void> {
  const stored = storedAs(id, body);
  // Other plugins may hide a mention, which must mean the same member when it shows again.
  const changes = { ...body, html: stored.html, mentions: joinMentions(mentions, body.mentions) };
  await tx.update(texts, { id, markdown: body.markdown, mentions }, changes);
  await followUp(site, tx, [stored]);
}

/** Tells whatever keeps a copy of these questions and answers to read them again. They are withdrawn when they stop being open to everyone. */
export function announceChange(site: Site, tx: Tx, postIds: number[], isWithdrawn = false): void {
  site.outbox.emit(
    tx,
    'post.changed',
    postIds.map((postId) => (isWithdrawn ? { postId, isWithdrawn } : { postId })),
  );
}

/** The same for questions with their answers, which can be read only while they can. */
export async function announceThreads(site: Site, tx: Tx, questionIds: number[], isWithdrawn = false): Promise<void> {
  const answerIds = await tx.values(sql`SELECT id FROM answers WHERE question_id ${isIn(questionIds)}`);
  announceChange(site, tx, [...questionIds, ...answerIds], isWithdrawn);
}
