import { type MailKind, postPath } from '@askloom/sdk/contract';
import { allOf, column, defineTable, loaded, sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import { canSendMail, type Mail, mailTranslator, sendMail } from '../../1-base/mail';
import { addressOf, type Site } from '../../1-base/site';
import { loadExcerpts } from '../../1-base/texts';
import { isActive, loadPeople, type Person, presentUser, users } from '../../2-members/accounts';
import { loadDirectory, readersOf } from '../../3-content/access';
import { loadPosts, type Post, presentAddress, unpublishedPartsOf } from '../../3-content/posts';
import { takesDigest } from '../digests/model';
import { choicesOf, unsubscribeCodeFor } from './choices';

/** Each kind of mail about a post, with the setting that it goes by. */
const SETTINGS = {
  answered: 'inbox',
  invited: 'inbox',
  named_editor: 'inbox',
  commented: 'inbox',
  replied: 'inbox',
  asked: 'all_new_question',
  asked_in_tag: 'all_new_question_for_following_tags',
  asked_in_space: 'all_new_question_for_following_tags',
} as const satisfies Record<string, MailKind>;

export interface PostMail {
  kind: keyof typeof SETTINGS;
  actorId: number;
  postId: number;
}

type Job = PostMail & { id: number };

/** One row per member and event, so that a job which runs twice sends nothing twice. */
export const postMails = defineTable(
  'post_mails',
  {
    id: column.generatedKey,
    userId: column.integer,
    event: column.text,
    sent: column.flag,
    createdAt: column.time,
  },
  { uncached: true },
);

/** Mail to thousands about a new question does not hold up a reply to one. */
const PERSONAL = defineQueue<Job>('personal-mail');
const BULK = defineQueue<Job>('bulk-mail');

/** One job a mail, so that an address which bounces holds up no other. Returns false if it was queued before. */
export async function queuePostMail(
  site: Site,
  tx: Tx,
  userId: number,
  event: string,
  mail: PostMail,
): Promise<boolean> {
  const row = await tx.insertIfNew(postMails, { userId, event, createdAt: site.clock() });
  if (row) await site.jobs.enqueue(tx, SETTINGS[mail.kind] === 'inbox' ? PERSONAL : BULK, { ...mail, id: row.id });
  return row !== undefined;
}

export async function warningsAbout(site: Site, receiver: Person, { question }: Post): Promise<string[]> {
  const space = (await loadDirectory(site.db)).all.get(question.spaceId);
  if (!space?.isRestricted) return [];
  return [mailTranslator(site, 'any', receiver.language, { space: space.name }).say('restricted')];
}

export async function unsubscribeLink(site: Site, receiver: Person, kind: MailKind): Promise<Mail['unsubscribe']> {
  return {
    label: mailTranslator(site, 'any', receiver.language).say('unsubscribe'),
    url: addressOf(site, `/users/unsubscribe?code=${await unsubscribeCodeFor(site, receiver.id, kind)}`),
  };
}

async function composeMail(
  site: Site,
  receiver: Person,
  actor: Person,
  kind: PostMail['kind'],
  post: Post,
): Promise<Mail> {
  const values = { name: presentUser(site, actor).display_name, title: post.question.title };
  const wording = post.question.isArticle && SETTINGS[kind] !== 'inbox' ? 'published' : kind;
  const { say, language } = mailTranslator(site, wording, receiver.language, values);
  const path = postPath(site.settings.current.seo.permalink, presentAddress(site, post));
  return {
    language,
    subject: say('subject'),
    paragraphs: [say('body'), ...(await warningsAbout(site, receiver, post))],
    quote: (await loadExcerpts(site.db, [post.id])).get(post.id),
    action: { label: say('action'), url: addressOf(site, path) },
    unsubscribe: await unsubscribeLink(site, receiver, SETTINGS[kind]),
  };
}

/** Returns whether that changed it. */
async function markSent({ db }: Site, id: number, sent: boolean): Promise<boolean> {
  const changed = await db.write((tx) =>
    tx.values(sql`UPDATE post_mails SET sent = ${sent} WHERE id = ${id} AND sent <> ${sent} RETURNING id`),
  );
  return changed.length > 0;
}

/** Marks its row first: a crash in the middle of sending loses this mail rather than sending it twice. */
export async function sendOnce(site: Site, id: number, address: string, mail: Mail): Promise<void> {
  if (!(await markSent(site, id, true))) return;
  try {
    await sendMail(site, address, mail);
  } catch (error) {
    await markSent(site, id, false);
    throw error;
  }
}

/** Whether it is still wanted, and the post still published and theirs to read, is decided only now. */
async function send(site: Site, { id, kind, actorId, postId }: Job): Promise<void> {
  const db = site.db.backgroundReader;
  const row = await db.find(postMails, { id, sent: false });
  const post = (await loadPosts(db, [postId])).get(postId);
  if (!row || !post || unpublishedPartsOf(post).length > 0 || !canSendMail(site)) return;
  const isDue = allOf(readersOf(post), SETTINGS[kind] !== 'inbox' && sql`NOT ${takesDigest}`);
  if ((await db.count(users, sql`id = ${row.userId} AND ${isDue}`)) === 0) return;
  const people = await loadPeople(db, [row.userId, actorId]);
  const receiver = loaded(people, row.userId);
  if (!receiver.email || !isActive(receiver) || !(await choicesOf(db, receiver.id))[SETTINGS[kind]]) return;

  await sendOnce(site, id, receiver.email, await composeMail(site, receiver, loaded(people, actorId), kind, post));
}

export function sendPostMails(site: Site): void {
  for (const queue of [PERSONAL, BULK]) site.jobs.handle(queue, (job) => send(site, job));
}
