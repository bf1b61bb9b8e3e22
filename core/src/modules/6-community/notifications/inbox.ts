import type { EventName, SiteEvent } from '@askloom/sdk/contract';
import { allOf, isIn, loaded, type Sql, sql, type Tx } from '../../../kernel/database';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { isGone, loadPlaces, type Place } from '../../3-content/comments';
import { isPublished, mentionsIn } from '../../3-content/posts';
import { AUDIENCES, type Telling } from './audiences';
import { queuePostMail } from './post-mail';

const MOST_MENTIONS = 20;

/** Names an event without an id of its own. One actor does not do one thing to one post twice in a millisecond. */
function nameOf(event: SiteEvent): string {
  return Object.values(event).join(' ');
}

function postIdIn(event: SiteEvent): number {
  return ('commentId' in event && event.commentId) || ('postId' in event && event.postId) || 0;
}

/** The visibility rule, as a condition on `users`. */
function mayRead({ question, answer }: Place): Sql {
  const hidden = [question, answer].flatMap((post) => (post && !isPublished(post) ? post : []));
  return allOf(...hidden.map(({ authorId }) => sql`role <> 'user' OR users.id = ${authorId}`));
}

/** One statement, however many people it tells. Returns those who had not been told. */
function tell(
  tx: Tx,
  event: SiteEvent & { actorId: number },
  place: Place,
  { kind, to, topic }: Telling,
): Promise<number[]> {
  const { actorId, at } = event;
  return tx.values(
    sql`INSERT INTO notifications (user_id, tab, kind, event, topic, actor_id, subject_type, subject_id, unseen, created_at, updated_at)
      SELECT id, 'inbox', ${kind}, ${nameOf(event)}, ${topic ?? null}, ${actorId}, 'post', ${place.id}, true, ${at}, ${at}
      FROM users WHERE ${allOf(to, sql`id <> ${actorId} AND status <> 'deleted'`, mayRead(place))}
      ON CONFLICT DO NOTHING RETURNING user_id`,
  );
}

async function deliver(site: Site, tx: Tx, event: SiteEvent, place: Place, html: string): Promise<void> {
  if (!('actorId' in event) || (isGone(place) && !event.name.endsWith('.deleted'))) return;
  const post = { ...place, mentions: mentionsIn(html).slice(0, MOST_MENTIONS) };
  for (const telling of AUDIENCES[event.name]?.(post, event as never) ?? []) {
    const told = await tell(tx, event, place, telling);
    if (!telling.mail || !canSendMail(site)) continue;
    const mail = { kind: telling.mail, actorId: event.actorId, postId: place.id };
    for (const userId of told) await queuePostMail(site, tx, userId, nameOf(event), mail);
  }
}

/** When an account goes with its posts, as a spammer's does, so does what those posts told people. */
async function retract(tx: Tx, deleted: Place[]): Promise<void> {
  if (deleted.length === 0) return;
  const authors = deleted.map(({ authorId }) => authorId);
  const gone = await tx.values(sql`SELECT id FROM users WHERE id ${isIn(authors)} AND status = 'deleted'`);
  if (gone.length === 0) return;
  const posts = deleted.map(({ id }) => id);
  await tx.query(
    sql`DELETE FROM notifications WHERE tab = 'inbox' AND actor_id ${isIn(gone)} AND subject_id ${isIn(posts)}`,
  );
}

/** Runs from the outbox, so a post with many followers is saved as fast as any other. */
export function fillInboxes(site: Site): void {
  site.outbox.subscribe('inbox', Object.keys(AUDIENCES) as EventName[], async (events) => {
    const ids = events.map(postIdIn);
    const [places, texts] = [
      await loadPlaces(site.db.backgroundReader, ids),
      await loadTexts(site.db.backgroundReader, ids),
    ];
    await site.db.write(async (tx) => {
      for (const event of events) {
        const id = postIdIn(event);
        await deliver(site, tx, event, loaded(places, id), loaded(texts, id).html);
      }
      const deletions = events.filter(({ name }) => name.endsWith('.deleted'));
      await retract(
        tx,
        deletions.map((event) => loaded(places, postIdIn(event))),
      );
    });
  });
}
