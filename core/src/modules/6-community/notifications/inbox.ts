import type { EventName, SiteEvent } from '@askloom/sdk/contract';
import { allOf, isIn, join, loaded, raw, sql, type Sql, type Tx, UNSYNCED } from '../../../kernel/database';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { notBot } from '../../2-members/accounts';
import { membersAt, readersOf } from '../../3-content/access';
import { isDeleted, loadPosts, mentionsIn, MOST_TOLD, type Post, threadPostOf } from '../../3-content/posts';
import { closeRequestTopic, GROUP_EVENTS, type GroupEvent, groupNoticeOf, isGroupEvent } from './group-requests';
import { queuePostMail } from './post-mail';
import { type Notice, RECIPIENTS, toSuggester } from './recipients';

/** Names an event without an id of its own. One actor does not do one thing to one post twice in a millisecond. */
function nameOf(event: SiteEvent): string {
  return Object.values(event).join(' ');
}

function postIdIn(event: SiteEvent): number {
  return ('commentId' in event && event.commentId) || ('postId' in event && event.postId) || 0;
}

type Caused = SiteEvent & { actorId: number };

/** What an entry is about, and who may know of that. */
interface Subject {
  type: 'post' | 'tag' | 'group';
  id: number;
  readers?: Sql;
  /** Nobody else may know of it, whatever the notice. */
  spaceReaders?: Sql;
}

function audienceOf({ actorId }: Caused, { readers, spaceReaders }: Subject, { to, outlivesPost }: Notice): Sql {
  return allOf(to, sql`id <> ${actorId} AND status <> 'deleted'`, notBot, outlivesPost ? spaceReaders : readers);
}

/**
 * One statement, however many people it notifies. Each gets the first notice that includes them, unless they already
 * have an entry for the event.
 */
async function notify(tx: Tx, event: Caused, subject: Subject, notices: Notice[]): Promise<void> {
  if (notices.length === 0) return;
  const { actorId, at } = event;
  const entries = notices.map(
    (notice, place) =>
      sql`SELECT id, ${notice.kind} AS kind, ${notice.topic ?? null} AS topic, ${raw(String(place))} AS place
        FROM users WHERE ${audienceOf(event, subject, notice)}`,
  );
  await tx.query(
    sql`INSERT INTO notifications (user_id, tab, kind, event, topic, actor_id, subject_type, subject_id, unseen, created_at, updated_at)
      SELECT id, 'inbox', kind, ${nameOf(event)}, topic, ${actorId}, ${subject.type}, ${subject.id}, true, ${at}, ${at}
      FROM (${join(entries, ' UNION ALL ')}) AS entries ORDER BY place ON CONFLICT DO NOTHING`,
  );
}

/** It passes over those who have a mail for the event, whatever their entry for it says. */
async function mail(site: Site, tx: Tx, event: Caused, subject: Subject, notice: Notice): Promise<void> {
  if (!notice.mail || !canSendMail(site)) return;
  const postMail = { kind: notice.mail, actorId: event.actorId, postId: subject.id };
  for (const userId of await tx.values(sql`SELECT id FROM users WHERE ${audienceOf(event, subject, notice)}`))
    await queuePostMail(site, tx, userId, nameOf(event), postMail);
}

async function deliver(site: Site, tx: Tx, event: SiteEvent, post: Post, html: string): Promise<void> {
  if (!('actorId' in event)) return;
  const isGone = isDeleted(post) && !event.name.endsWith('.deleted');
  const mentions = mentionsIn(html).slice(0, MOST_TOLD);
  const groupIds =
    mentions.length > 0 ? await tx.values(sql`SELECT id FROM user_groups WHERE handle ${isIn(mentions)}`) : [];
  const withMentions = { ...post, mentions, groupIds };
  const readers = { readers: readersOf(threadPostOf(post)), spaceReaders: membersAt(post.question.spaceId) };
  const subject: Subject = { type: 'post', id: post.id, ...readers };
  const all = RECIPIENTS[event.name]?.(withMentions, event as never) ?? [];
  const notices = all.filter(({ outlivesPost }) => !isGone || outlivesPost);
  await notify(tx, event, subject, notices);
  for (const notice of notices) await mail(site, tx, event, subject, notice);
}

async function deliverRequest(tx: Tx, event: GroupEvent): Promise<void> {
  await notify(tx, event, { type: 'group', id: event.groupId }, [groupNoticeOf(event)]);
  if (event.name !== 'group.requested') await closeRequestTopic(tx, event);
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
  site.outbox.subscribe('inbox', [...(Object.keys(RECIPIENTS) as EventName[]), ...GROUP_EVENTS], async (events) => {
    const ids = events.map(postIdIn);
    const [posts, texts] = [
      await loadPosts(site.db.backgroundReader, ids),
      await loadTexts(site.db.backgroundReader, ids),
    ];
    await site.db.write(async (tx) => {
      for (const event of events) {
        const id = postIdIn(event);
        // A tag has no author and no followers of its text, so only a suggester hears of one.
        if ('tagId' in event && 'actorId' in event && 'userId' in event)
          await notify(tx, event, { type: 'tag', id: event.tagId }, [toSuggester(event)]);
        else if (isGroupEvent(event)) await deliverRequest(tx, event);
        else await deliver(site, tx, event, loaded(posts, id), loaded(texts, id).html);
      }
      const deletions = events.filter(({ name }) => name.endsWith('.deleted'));
      await retract(
        tx,
        deletions.map((event) => loaded(posts, postIdIn(event))),
      );
    }, UNSYNCED);
  });
}
