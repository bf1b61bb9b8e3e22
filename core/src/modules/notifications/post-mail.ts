import { postId, questionPath, type SiteEvent } from '@askloom/sdk/contract';
import { loaded, type Tx } from '../../kernel/database';
import { defineQueue } from '../../kernel/jobs';
import { loadPeople, presentUser } from '../accounts';
import { findPost } from '../answers';
import { canSendMail, sendMail, wordsFor } from '../mail';
import { loadExcerpts } from '../posts';
import { loadQuestions } from '../questions';
import { addressOf, type Site } from '../site';
import { choicesOf, issueUnsubscribeCode } from './choices';

/** Tells one member of one post. */
interface PostMail {
  kind: 'answered' | 'invited';
  userId: number;
  actorId: number;
  post: { type: 'question' | 'answer'; id: number };
}

export const POST_MAIL = defineQueue<PostMail>('post-mail');

async function mailFor(tx: Tx, event: SiteEvent): Promise<PostMail | undefined> {
  if (event.name === 'question.invited') {
    return {
      kind: 'invited',
      userId: event.userId,
      actorId: event.actorId,
      post: { type: 'question', id: event.postId },
    };
  }
  if (event.name !== 'answer.posted') return undefined;
  const { authorId } = loaded(await loadQuestions(tx, [event.questionId]), event.questionId);
  return { kind: 'answered', userId: authorId, actorId: event.actorId, post: { type: 'answer', id: event.postId } };
}

/** One job a mail, so that an address which bounces holds up no other. */
export async function queuePostMails(site: Site, events: SiteEvent[]): Promise<void> {
  if (!canSendMail(site)) return;
  await site.db.write(async (tx) => {
    for (const event of events) {
      const mail = await mailFor(tx, event);
      if (mail && mail.userId !== mail.actorId) await site.jobs.enqueue(tx, POST_MAIL, mail);
    }
  });
}

/** Whether it is still wanted, and the post still there for anyone to read, is decided only now. */
export async function sendPostMail(site: Site, { kind, userId, actorId, post: ref }: PostMail): Promise<void> {
  const { db } = site;
  const people = await loadPeople(db, [userId, actorId]);
  const { email, status, verified, language: preferred } = loaded(people, userId);
  const post = await findPost(db, undefined, ref);
  if (!post || !email || status !== 'normal' || !verified || !(await choicesOf(db, userId)).inbox) return;

  const { permalink } = site.settings.current.seo;
  const question = { id: postId(permalink, 'question', post.question.id), url_title: post.question.slug };
  const path = questionPath(
    permalink,
    question,
    post.type === 'answer' ? postId(permalink, 'answer', post.id) : undefined,
  );
  const values = { name: presentUser(site, loaded(people, actorId)).display_name, title: post.question.title };
  const { say, language } = wordsFor(site, kind, preferred, values);
  const code = await issueUnsubscribeCode(site, userId, 'inbox');
  await sendMail(site, email, {
    language,
    subject: say('subject'),
    paragraphs: [say('body')],
    quote: (await loadExcerpts(db, [post.id])).get(post.id),
    action: { label: say('action'), url: addressOf(site, path) },
    unsubscribe: {
      label: wordsFor(site, 'any', preferred).say('unsubscribe'),
      url: addressOf(site, `/users/unsubscribe?code=${code}`),
    },
  });
}
