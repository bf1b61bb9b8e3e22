import { type FieldValues, foldText, LIMITS } from '@askloom/sdk/contract';
import { slugify } from 'transliteration';
import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { ensureCan } from '../access';
import { checkFields, type FieldChanges, snapshotOfFields, storeValues } from '../fields';
import {
  announceChange,
  guardPost,
  hold,
  recordRevision,
  renderSubmission,
  type ReviewerVerdict,
  screen,
  type Sender,
  snapshotWith,
  statusAfter,
  storeText,
  unlessRepeated,
} from '../posts';
import { ensureReadersAsShown, holdSpace, requireSpace } from '../spaces';
import {
  attachTags,
  chooseTags,
  countQuestion,
  draftTags,
  isUnderAmong,
  retagged,
  slugsOf,
  type Tag,
  type TypedTag,
} from '../tags';
import { addLinks } from './links';
import { type Question, questions } from './model';
import { moveTotals } from './totals';

export interface Asked {
  title: string;
  markdown: string;
  tags: TypedTag[];
  fields?: FieldValues;
  /** A slug. Without one, it is asked in the default space. */
  space?: string;
  shownReaders?: string[];
  isArticle?: boolean;
}

interface NewQuestion {
  authorId: number;
  spaceId?: number;
  isArticle?: boolean;
  title: string;
  body: Body;
  tags: Tag[];
  fields?: FieldChanges;
  verdict?: ReviewerVerdict;
}

/** A title is one line. */
export function titleOf(typed: string): string {
  return typed.replace(/[\r\n\t]+/g, ' ').trim();
}

function slugOf(title: string): string {
  const slug = slugify(title.replace(/(?<=\p{L})['’](?=\p{L})/gu, ''), { allowedChars: 'a-zA-Z0-9' });
  return slug.slice(0, LIMITS.title.max).replace(/-+$/, '') || 'topic';
}

/** The columns that follow from a question's title. */
export function titleColumns(title: string): Pick<Question, 'title' | 'titleKey' | 'slug'> {
  return { title, titleKey: /\P{ASCII}/u.test(title) ? foldText(title) : null, slug: slugOf(title) };
}

/** Stores a question that has passed the rules, or that is exempt from them. */
export async function createQuestion(
  site: Site,
  tx: Tx,
  { authorId, spaceId, isArticle, title, body, tags, fields, verdict }: NewQuestion,
): Promise<Question> {
  const id = await storeText(site, tx, 'question', body);
  const now = site.clock();
  const question = await tx.insert(questions, {
    id,
    authorId,
    spaceId,
    isArticle,
    ...titleColumns(title),
    status: statusAfter(verdict),
    createdAt: now,
    activeAt: now,
  });
  await attachTags(
    tx,
    id,
    tags.map((tag) => tag.id),
  );
  await addLinks(site, tx, { postId: id, sourceId: id }, body.markdown);
  await storeValues(site, tx, { type: 'question', id }, fields);

  const snapshot = snapshotWith({
    title,
    tags,
    markdown: body.markdown,
    fields: snapshotOfFields(site, 'question', fields),
  });
  await recordRevision(site, tx, { type: 'question', id }, snapshot, { kind: 'asked', actorId: authorId });
  if (verdict) {
    await hold(site, tx, { userId: authorId, postId: id, questionId: id }, verdict);
    return question;
  }
  await countQuestion(tx, question, 1);
  await moveTotals(tx, [], [question]);
  site.outbox.emit(tx, 'question.asked', { postId: id, actorId: authorId });
  announceChange(site, tx, [id]);
  return question;
}

/** Does the part of asking that needs no transaction, and returns the part that does. */
export async function prepareQuestion(
  site: Site,
  sender: Sender,
  { shownReaders, ...asked }: Asked,
): Promise<{ store: (tx: Tx) => Promise<Question>; spaceId: number; tags: string[]; verdict?: ReviewerVerdict }> {
  const { access } = sender;
  const author = access.viewer;
  const { isArticle = false } = asked;
  const space = requireSpace(access, asked.space);
  ensureCan(access, isArticle ? 'publishArticle' : 'ask', space);
  const owner = { type: 'question', id: 0, authorId: author.id, spaceId: space.id, isArticle } as const;
  const slugs = slugsOf(asked.tags);
  const { fields, held, ...text } = await guardPost(site, access, owner, {
    title: titleOf(asked.title),
    markdown: asked.markdown,
    tags: slugs,
    fields: await checkFields(site, access, owner, asked.fields, { isUnder: isUnderAmong(site.db, slugs) }),
  });
  const title = titleOf(text.title);
  const drafts = await draftTags(site, access, retagged(asked.tags, text.tags), space);
  const body = await renderSubmission(site, access, text.markdown);
  const verdict = (await screen(site, sender, body, space.id, { title, tags: drafts.map(({ slug }) => slug) })) ?? held;

  const store = (tx: Tx): Promise<Question> =>
    unlessRepeated(site, tx, ['question', author.id, asked], async () => {
      ensureReadersAsShown(access, space.id, shownReaders);
      await holdSpace(tx, space);
      const tags = await chooseTags(site, tx, access, space.id, drafts);
      return createQuestion(site, tx, {
        authorId: author.id,
        spaceId: space.id,
        isArticle,
        title,
        body,
        tags,
        fields,
        verdict,
      });
    });
  return { store, spaceId: space.id, tags: text.tags, verdict };
}

export async function askQuestion(site: Site, sender: Sender, asked: Asked): Promise<Question> {
  return site.db.write((await prepareQuestion(site, sender, asked)).store);
}
