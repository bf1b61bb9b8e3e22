import type { EventName, SiteEvent } from '@askloom/sdk/contract';
import { allOf, isIn, loaded, sql, type Tx } from '../../../kernel/database';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { readersOf } from '../../3-content/access';
import { isDeleted, loadPosts, mentionsIn, type Post, threadPostOf } from '../../3-content/posts';
import { queuePostMail } from './post-mail';
import { type Notice, RECIPIENTS } from './recipients';

const MOST_MENTIONS = 20;

/** Names an event without an id of its own. One actor does not do one thing to one post twice in a millisecond. */
function nameOf(event: SiteEvent): string {
  return Object.values(event).join(' ');
}

function postIdIn(event: SiteEvent): number {
  return ('commentId' in event && event.commentId) || ('postId' in event && event.postId) || 0;
}

/** One statement, however many people it notifies. Returns those who had not been notified before. */
function notify(
  tx: Tx,
  event: SiteEvent & { actorId: number },
  post: Post,
  { kind, to, topic }: Notice,
): Promise<number[]> {
  const { actorId, at } = event;
  return tx.values(
    sql`INSERT INTO notifications (user_id, tab, kind, event, topic, actor_id, subject_type, subject_id, unseen, created_at, updated_at)
      SELECT id, 'inbox', ${kind}, ${nameOf(event)}, ${topic ?? null}, ${actorId}, 'post', ${post.id}, true, ${at}, ${at}
      FROM users WHERE ${allOf(to, sql`id <> ${actorId} AND status <> 'deleted'`, readersOf(threadPostOf(post)))}
      ON CONFLICT DO NOTHING RETURNING user_id`,
  );
}

async function deliver(site: Site, tx: Tx, event: SiteEvent, post: Post, html: string): Promise<void> {
  if (!('actorId' in event) || (isDeleted(post) && !event.name.endsWith('.deleted'))) return;
  const withMentions = { ...post, mentions: mentionsIn(html).slice(0, MOST_MENTIONS) };
  for (const notice of RECIPIENTS[event.name]?.(withMentions, event as never) ?? []) {
    const notified = await notify(tx, event, post, notice);
    if (!notice.mail || !canSendMail(site)) continue;
    const mail = { kind: notice.mail, actorId: event.actorId, postId: post.id };
    for (const userId of notified) await queuePostMail(site, tx, userId, nameOf(event), mail);
  }
}

/** When an account goes with its posts, as a spammer's does, so does what those posts told people. */
async function retract(tx: Tx, deleted: Post[]): Promise<void> {
  if (deleted.length === 0) return;
  const authors = deleted.map(({ row }) => row.authorId);
  const gone = await tx.values(sql`SELECT id FROM users WHERE id ${isIn(authors)} AND status = 'deleted'`);
  if (gone.length === 0) return;
  const posts = deleted.map(({ id }) => id);
  await tx.query(
    sql`DELETE FROM notifications WHERE tab = 'inbox' AND actor_id ${isIn(gone)} AND subject_id ${isIn(posts)}`,
  );
}

/** Runs from the outbox, so a post with many followers is saved as fast as any other. */
export function fillInboxes(site: Site): void {
  site.outbox.subscribe('inbox', Object.keys(RECIPIENTS) as EventName[], async (events) => {
    const ids = events.map(postIdIn);
    const [posts, texts] = [
      await loadPosts(site.db.backgroundReader, ids),
      await loadTexts(site.db.backgroundReader, ids),
    ];
    await site.db.write(async (tx) => {
      for (const event of events) {
        const id = postIdIn(event);
        await deliver(site, tx, event, loaded(posts, id), loaded(texts, id).html);
      }
      const deletions = events.filter(({ name }) => name.endsWith('.deleted'));
      await retract(
        tx,
        deletions.map((event) => loaded(posts, postIdIn(event))),
      );
    });
  });
}
