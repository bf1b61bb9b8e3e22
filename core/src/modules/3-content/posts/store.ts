import { MAX_KEY } from '@askloom/sdk/contract';
import { insertAll, type NewRow, sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { type Body, type StoredText, texts } from '../../1-base/texts';
import { fingerprintOf, renderBody } from './render';

const BATCH_SIZE = 50;

/** Renders one post whose HTML is a stand-in, with the queue's back-off. */
const RETRY = defineQueue<{ postId: number }>('render-retry');
/** Walks down through the posts, newest first, rendering those that another chain made. */
const REFRESH = defineQueue<{ fromId: number }>('render-refresh');

export async function storeText(site: Site, tx: Tx, type: StoredText['type'], body: Body): Promise<number> {
  const { id } = await tx.insert(texts, { type, ...body });
  if (body.renderedWith === null) await site.jobs.enqueue(tx, RETRY, { postId: id });
  return id;
}

/** For posts that bring their keys. */
export async function storeTexts(
  site: Site,
  tx: Tx,
  rows: (NewRow<typeof texts.columns> & { id: number })[],
): Promise<void> {
  await insertAll(tx, texts, rows);
  await site.jobs.enqueueAll(
    tx,
    RETRY,
    rows.filter(({ renderedWith }) => renderedWith === null).map(({ id }) => ({ postId: id })),
  );
}

export async function replaceText(site: Site, tx: Tx, id: number, body: Body): Promise<void> {
  await tx.update(texts, { id }, body);
  if (body.renderedWith === null) await site.jobs.enqueue(tx, RETRY, { postId: id });
}

/** Tells whatever keeps a copy of these questions and answers to read them again. */
export async function announceChange(site: Site, tx: Tx, postIds: number[]): Promise<void> {
  await site.outbox.emit(
    tx,
    'post.changed',
    postIds.map((postId) => ({ postId })),
  );
}

/** Leaves a post alone that was edited meanwhile. */
async function replaceHtml(tx: Tx, id: number, { markdown, ...rendered }: Body): Promise<void> {
  await tx.update(texts, { id, markdown }, rendered);
}

async function retry(site: Site, postId: number): Promise<void> {
  const post = await site.db.find(texts, { id: postId, renderedWith: null });
  if (!post) return;
  const body = await renderBody(site, post.markdown, post.type);
  if (body.renderedWith === null) throw new Error(`Post ${postId} still cannot be rendered`);
  await site.db.write((tx) => replaceHtml(tx, postId, body));
}

async function refresh(site: Site, fromId: number): Promise<void> {
  const fingerprint = fingerprintOf(site);
  if (!fingerprint) return;
  const stale = await site.db.backgroundReader.select(
    texts,
    sql`WHERE id <= ${fromId} AND coalesce(rendered_with, '') <> ${fingerprint} ORDER BY id DESC LIMIT ${BATCH_SIZE}`,
  );
  const fresh = new Map<StoredText, Body>();
  for (const post of stale) fresh.set(post, await renderBody(site, post.markdown, post.type));

  await site.db.write(async (tx) => {
    for (const [{ id, renderedWith }, body] of fresh) {
      if (body.renderedWith !== null) await replaceHtml(tx, id, body);
      else if (renderedWith !== null) {
        // The old HTML reads better than a stand-in, so it stays until the retry succeeds.
        await tx.update(texts, { id }, { renderedWith: null });
        await site.jobs.enqueue(tx, RETRY, { postId: id });
      }
    }
    const last = stale.at(-1);
    if (last) await site.jobs.enqueue(tx, REFRESH, { fromId: last.id - 1 });
  });
}

export async function refreshIfStale(site: Site): Promise<void> {
  const fingerprint = fingerprintOf(site);
  if (!fingerprint) return;
  // Two ranges rather than `<>`, which no index serves.
  const stale = await site.db.backgroundReader.values(
    sql`SELECT id FROM posts WHERE rendered_with IS NULL OR rendered_with < ${fingerprint} OR rendered_with > ${fingerprint} LIMIT 1`,
  );
  if (stale.length > 0) await site.db.write((tx) => site.jobs.enqueue(tx, REFRESH, { fromId: MAX_KEY }));
}

/** Keeps stored HTML in step with the render plugins. */
export function keepTextsRendered(site: Site): void {
  site.jobs.handle(RETRY, ({ postId }) => retry(site, postId));
  site.jobs.handle(REFRESH, ({ fromId }) => refresh(site, fromId));
  site.plugins.swapped.tapPromise('posts', () => refreshIfStale(site));
}
