// The mail that goes with a plugin's inbox entry.
import { postPath } from '@askloom/sdk/contract';
import { readKeptText } from '../../../host';
import { insertAll, loaded, sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import { oneLine } from '../../../kernel/text';
import { canSendMail, type Mail, mailTranslator } from '../../1-base/mail';
import { addressOf, chosenLanguage, type Site } from '../../1-base/site';
import { isActive, loadPeople, type Person, users } from '../../2-members/accounts';
import { readersOf } from '../../3-content/access';
import { loadPosts, type Post, presentAddress } from '../../3-content/posts';
import { choicesOf } from './choices';
import { type Notification, notifications } from './model';
import { postMails, sendOnce, unsubscribeLink, warningsAbout } from './post-mail';

const LONGEST_SUMMARY = 80;

type Job = Pick<Notification, 'userId' | 'event'>;

/** A queue of its own, so that no plugin holds up the site's mail. */
const NOTICE_MAIL = defineQueue<Job>('notice-mail');

export async function queueNoticeMails(site: Site, tx: Tx, event: string, userIds: number[]): Promise<void> {
  if (!canSendMail(site)) return;
  const jobs = userIds.map((userId) => ({ userId, event }));
  const rows = jobs.map((job) => ({ ...job, createdAt: site.clock() }));
  await insertAll(tx, postMails, rows, { skipDuplicates: true });
  site.jobs.enqueueAll(tx, NOTICE_MAIL, jobs);
}

function summaryOf(text: string): string {
  const characters = Array.from(oneLine(text));
  return characters.slice(0, LONGEST_SUMMARY).join('') + (characters.length > LONGEST_SUMMARY ? '…' : '');
}

async function composeMail(
  site: Site,
  receiver: Person,
  message: string,
  path: string | null,
  post?: Post,
): Promise<Mail> {
  const { from, text } = readKeptText(site.plugins, chosenLanguage(site, receiver), message);
  const { say, language } = mailTranslator(site, 'notice', receiver.language, { name: from, summary: summaryOf(text) });
  const target = path ?? (post && postPath(site.settings.current.seo.permalink, presentAddress(site, post)));
  return {
    language,
    subject: say('subject'),
    paragraphs: [text, ...(post ? await warningsAbout(site, receiver, post) : [])],
    quote: post?.question.title,
    action: { label: say('action'), url: addressOf(site, target ?? '/users/notifications/inbox') },
    unsubscribe: await unsubscribeLink(site, receiver, 'inbox'),
  };
}

/** Whether it is still wanted and theirs to read is decided only now. Disabling a plugin stops the mail that waits. */
async function send(site: Site, { userId, event }: Job): Promise<void> {
  const db = site.db.backgroundReader;
  const row = await db.find(postMails, { userId, event, sent: false });
  const entry = await db.find(notifications, { userId, event });
  if (!row || !entry?.message || !site.plugins.stateOf(entry.plugin ?? '')?.enabled || !canSendMail(site)) return;
  const post =
    entry.subjectType === 'post' ? loaded(await loadPosts(db, [entry.subjectId]), entry.subjectId) : undefined;
  if (post && (await db.count(users, sql`id = ${userId} AND ${readersOf(post)}`)) === 0) return;
  const receiver = loaded(await loadPeople(db, [userId]), userId);
  if (!receiver.email || !isActive(receiver) || !(await choicesOf(db, userId)).inbox) return;
  await sendOnce(site, row.id, receiver.email, await composeMail(site, receiver, entry.message, entry.path, post));
}

export function sendNoticeMails(site: Site): void {
  site.jobs.handle(NOTICE_MAIL, (job) => send(site, job));
}
