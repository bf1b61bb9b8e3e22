import { LIMITS } from '@askloom/sdk/contract';
import { slugify } from 'transliteration';
import type { Tx } from '../../kernel/database';
import type { Member } from '../../kernel/http';
import { guardAgainstRepeat, renderSubmission, storePost, type Body } from '../posts';
import { ensureMay } from '../reputation';
import type { Site } from '../site';
import { attachTags, chooseTags, countQuestion, draftTags, type Tag } from '../tags';
import { questions, type Question } from './model';

interface Asked {
  title: string;
  markdown: string;
  tags: Parameters<typeof draftTags>[1];
}

function slugOf(title: string): string {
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
  await site.outbox.emit(tx, 'question.asked', { postId: id, actorId: authorId });
  return question;
}

export async function askQuestion(site: Site, author: Member, asked: Asked): Promise<Question> {
  ensureMay(site, author, 'question.add');
  const drafts = await draftTags(site, asked.tags);
  const body = await renderSubmission(site, author, asked.markdown);
  const title = asked.title.replace(/[\r\n\t]+/g, ' ').trim();

  return site.db.write(async (tx) => {
    await guardAgainstRepeat(site, tx, ['question', author.id, asked]);
    const tags = await chooseTags(site, tx, author, drafts);
    return createQuestion(site, tx, { authorId: author.id, title, body, tags });
  });
}
