// Keeps stored HTML in step with what it was made from: the render plugins, and the names of those it mentions.
import { MAX_KEY } from '@askloom/sdk/contract';
import { type Sql, sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { type Body, type StoredText, texts } from '../../1-base/texts';
import { meaningOfGroup } from './mentions';
import { fingerprintOf, renderBody } from './render';
import { announceChange, RENDER_AGAIN, replaceRendering } from './store';

const BATCH_SIZE = 50;

/** Walks down through the posts, newest first, rendering those that another chain made. */
const REFRESH = defineQueue<{ fromId: number }>('render-refresh');
/** The same for those that mention a member or a group. */
const RELINK = defineQueue<{ userId: number; fromId: number }>('render-mentions');

const renderAgain = (site: Site, text: StoredText): Promise<Body> => renderBody(site, text.markdown, text.type, text);

async function retry(site: Site, postId: number): Promise<void> {
  const post = await site.db.find(texts, { id: postId });
  if (!post) return;
  const body = await renderAgain(site, post);
  if (body.renderedWith === null) throw new Error(`Post ${postId} still cannot be rendered`);
  await site.db.write((tx) => replaceRendering(site, tx, post, body));
}

/** Renders the newest texts that meet a condition. If there were any, `goOn` gets them in the same transaction. */
async function renderBatch(
  site: Site,
  condition: Sql,
  goOn: (tx: Tx, fromId: number, done: StoredText[]) => Promise<void>,
): Promise<void> {
  const stale = await site.db.backgroundReader.select(
    texts,
    sql`WHERE ${condition} ORDER BY id DESC LIMIT ${BATCH_SIZE}`,
  );
  const last = stale.at(-1);
  if (!last) return;
  const fresh = new Map<StoredText, Body>();
  for (const post of stale) fresh.set(post, await renderAgain(site, post));

  await site.db.write(async (tx) => {
    for (const [post, body] of fresh) {
      if (body.renderedWith !== null) await replaceRendering(site, tx, post, body);
      else if (post.renderedWith !== null) {
        // The old HTML reads better than a stand-in, so it stays until the retry succeeds.
        await tx.update(texts, { id: post.id }, { renderedWith: null });
        await site.jobs.enqueue(tx, RENDER_AGAIN, { postId: post.id });
      }
    }
    await goOn(tx, last.id - 1, stale);
  });
}

async function refresh(site: Site, fromId: number): Promise<void> {
  const fingerprint = fingerprintOf(site);
  if (!fingerprint) return;
  await renderBatch(site, sql`id <= ${fromId} AND coalesce(rendered_with, '') <> ${fingerprint}`, (tx, next) =>
    site.jobs.enqueue(tx, REFRESH, { fromId: next }),
  );
}

function relink(site: Site, userId: number, fromId: number): Promise<void> {
  const mentioning = sql`SELECT post_id FROM mentions JOIN posts ON posts.id = post_id
    WHERE user_id = ${userId} AND post_id <= ${fromId} ORDER BY post_id DESC LIMIT ${BATCH_SIZE}`;
  return renderBatch(site, sql`id IN (${mentioning})`, async (tx, next, done) => {
    const searchable = done.filter(({ type }) => type === 'question' || type === 'answer').map(({ id }) => id);
    announceChange(site, tx, searchable);
    await site.jobs.enqueue(tx, RELINK, { userId, fromId: next });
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

export function keepTextsRendered(site: Site): void {
  site.jobs.handle(RENDER_AGAIN, ({ postId }) => retry(site, postId));
  site.jobs.handle(REFRESH, ({ fromId }) => refresh(site, fromId));
  site.jobs.handle(RELINK, ({ userId, fromId }) => relink(site, userId, fromId));
  site.plugins.swapped.tapPromise('posts', () => refreshIfStale(site));
  site.outbox.subscribe(
    'mentions',
    ['member.renamed', 'member.deleted', 'member.merged', 'group.renamed', 'group.deleted'],
    async (events) => {
      for (const event of events) {
        if ('groupId' in event) await relink(site, meaningOfGroup(event.groupId), MAX_KEY);
        else if ('intoUserId' in event) await relink(site, event.intoUserId, MAX_KEY);
        else if ('userId' in event) await relink(site, event.userId, MAX_KEY);
      }
    },
  );
}
