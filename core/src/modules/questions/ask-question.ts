import { LIMITS, type TagInput } from '@askloom/sdk/contract';
import { slugify } from 'transliteration';
import type { Tx } from '../../kernel/database';
import type { Member } from '../../kernel/http';
import {
  announceChange,
  guardAgainstRepeat,
  recordRevision,
  renderSubmission,
  snapshotWith,
  storePost,
  type Body,
} from '../posts';
import { ensureMay } from '../reputation';
import type { Site } from '../site';
import { attachTags, chooseTags, countQuestion, draftTags, type Tag } from '../tags';
import { replaceLinks } from './links';
import { questions, type Question } from './model';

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
  { authorId, title, body, tags }: { authorId: number; title: string; body: Body; tags: Tag[] },
): Promise<Question> {
  const id = await storePost(site, tx, 'question', body);
  const now = site.clock();
  const question = await tx.insert(questions, {
    id,
    authorId,
    title,
    slug: slugOf(title),
    status: 'normal',
    createdAt: now,
    activeAt: now,
  });
  await attachTags(
    tx,
    id,
    tags.map((tag) => tag.id),
  );
  await countQuestion(tx, id, 1);
  await replaceLinks(site, tx, { postId: id, sourceId: id }, body.markdown);

  const snapshot = snapshotWith({ title, tags, markdown: body.markdown });
  await recordRevision(site, tx, { type: 'question', id }, snapshot, { kind: 'asked', actorId: authorId });
  await site.outbox.emit(tx, 'question.asked', { postId: id, actorId: authorId });
  await announceChange(site, tx, [id]);
  return question;
}

/** Does the part of asking that needs no transaction, and returns the part that does. */
export async function prepareQuestion(
  site: Site,
  author: Member,
  asked: Asked,
): Promise<(tx: Tx) => Promise<Question>> {
  ensureMay(site, author, 'question.add');
  const drafts = await draftTags(site, asked.tags);
  const body = await renderSubmission(site, author, asked.markdown);

  return async (tx) => {
    await guardAgainstRepeat(site, tx, ['question', author.id, asked]);
    const tags = await chooseTags(site, tx, author, drafts);
    return createQuestion(site, tx, { authorId: author.id, title: titleOf(asked.title), body, tags });
  };
}

export async function askQuestion(site: Site, author: Member, asked: Asked): Promise<Question> {
  return site.db.write(await prepareQuestion(site, author, asked));
}
