import { LIMITS, type TagInput } from '@askloom/sdk/contract';
import { slugify } from 'transliteration';
import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { ensureMay } from '../../2-members/reputation';
import {
  announceChange,
  guardAgainstRepeat,
  hold,
  type Objection,
  recordRevision,
  renderSubmission,
  screen,
  type Sender,
  snapshotWith,
  statusAfter,
  storeText,
} from '../posts';
import { attachTags, chooseTags, countQuestion, draftTags, type Tag } from '../tags';
import { replaceLinks } from './links';
import { type Question, questions } from './model';
import { moveTotals } from './totals';

export interface Asked {
  title: string;
  markdown: string;
  tags: TagInput[];
}

/** A title is one line. */
export function titleOf(typed: string): string {
  return typed.replace(/[\r\n\t]+/g, ' ').trim();
}

export function slugOf(title: string): string {
  const slug = slugify(title.replace(/(?<=\p{L})['’](?=\p{L})/gu, ''), { allowedChars: 'a-zA-Z0-9' });
  return slug.slice(0, LIMITS.title.max).replace(/-+$/, '') || 'topic';
}

/** Stores a question that has passed the rules, or that is exempt from them. */
export async function createQuestion(
  site: Site,
  tx: Tx,
  {
    authorId,
    title,
    body,
    tags,
    objection,
  }: { authorId: number; title: string; body: Body; tags: Tag[]; objection?: Objection },
): Promise<Question> {
  const id = await storeText(site, tx, 'question', body);
  const now = site.clock();
  const question = await tx.insert(questions, {
    id,
    authorId,
    title,
    slug: slugOf(title),
    status: statusAfter(objection),
    createdAt: now,
    activeAt: now,
  });
  await attachTags(
    tx,
    id,
    tags.map((tag) => tag.id),
  );
  await replaceLinks(site, tx, { postId: id, sourceId: id }, body.markdown);

  const snapshot = snapshotWith({ title, tags, markdown: body.markdown });
  await recordRevision(site, tx, { type: 'question', id }, snapshot, { kind: 'asked', actorId: authorId });
  if (objection) {
    await hold(site, tx, { userId: authorId, postId: id, questionId: id }, objection);
    return question;
  }
  await countQuestion(tx, id, 1);
  await moveTotals(tx, [], [question]);
  await site.outbox.emit(tx, 'question.asked', { postId: id, actorId: authorId });
  await announceChange(site, tx, [id]);
  return question;
}

/** Does the part of asking that needs no transaction, and returns the part that does. */
export async function prepareQuestion(
  site: Site,
  sender: Sender,
  asked: Asked,
): Promise<{ store: (tx: Tx) => Promise<Question>; objection?: Objection }> {
  const { viewer: author } = sender;
  ensureMay(site, author, 'question.add');
  const title = titleOf(asked.title);
  const drafts = await draftTags(site, asked.tags);
  const body = await renderSubmission(site, author, asked.markdown);
  const objection = await screen(site, sender, body, { title, tags: drafts.map(({ slug }) => slug) });

  const store = async (tx: Tx): Promise<Question> => {
    await guardAgainstRepeat(site, tx, ['question', author.id, asked]);
    const tags = await chooseTags(site, tx, author, drafts);
    return createQuestion(site, tx, { authorId: author.id, title, body, tags, objection });
  };
  return { store, objection };
}

export async function askQuestion(site: Site, sender: Sender, asked: Asked): Promise<Question> {
  return site.db.write((await prepareQuestion(site, sender, asked)).store);
}
