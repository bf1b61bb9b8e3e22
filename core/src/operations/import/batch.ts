import { isTagSlug, LIMITS, tagSlugOf } from '@askloom/sdk/contract';
import type { NewRow, Table, Tx } from '../../kernel/database';
import { reviewItems } from '../../modules/1-base/review-items';
import type { StoredText } from '../../modules/1-base/texts';
import type { users } from '../../modules/2-members/accounts';
import { groupMembers } from '../../modules/2-members/groups';
import { ledger } from '../../modules/2-members/reputation';
import { answers } from '../../modules/3-content/answers';
import { comments } from '../../modules/3-content/comments';
import { follows } from '../../modules/3-content/follows';
import type { Activity, Snapshot } from '../../modules/3-content/posts';
import { links, type questions, titleColumns, titleOf } from '../../modules/3-content/questions';
import { spaceChoices } from '../../modules/3-content/spaces';
import type { tags } from '../../modules/3-content/tags';
import { bookmarks } from '../../modules/4-participation/bookmarks';
import { invitations } from '../../modules/4-participation/invitations';
import { reactions } from '../../modules/4-participation/reactions';
import { votes } from '../../modules/4-participation/votes';
import { badgeAwards } from '../../modules/6-community/badges';
import { mailChoices } from '../../modules/6-community/notifications';
import { oldAddresses } from '../../modules/7-web/old-addresses';
import { Report } from './report';

/** A row as it is inserted. */
type New<Of extends Table> = NewRow<Of['columns']>;

export type ImportedMember = Omit<New<typeof users>, 'displayNameKey' | 'emailKey' | 'statusChangedAt' | 'bioId'> & {
  id: number;
  bio: string;
  /** All of their reputation that no ledger row of the import accounts for. */
  openingBalance: number;
};

/** Stands in `botOf` for the program behind another site's bot. No plugin can have such a slug, and no two bots the same. */
export const importedBot = (userKey: number): string => `(imported ${userKey})`;

/** A subject as one edit left it. Tags go by their slugs, since the site may have them already. */
export interface Version extends Partial<Pick<Snapshot, 'title' | 'slug' | 'markdown'>> {
  tags?: string[];
}

/** A row of a timeline. One that brings a version also makes a revision. */
export type ImportedEvent = Pick<Activity, 'kind' | 'actorId' | 'createdAt'> &
  Partial<Pick<Activity, 'note' | 'motive' | 'commentId' | 'questionId'>> & {
    version?: Version;
    /** The version is a suggested edit, and not yet on the timeline. */
    isWaiting?: boolean;
  };

export type ImportedTag = Pick<
  New<typeof tags>,
  'id' | 'slug' | 'name' | 'recommended' | 'reserved' | 'deleted' | 'createdAt'
> & {
  markdown: string;
  events: ImportedEvent[];
  /** Where it is known before any question has it. Without this, in the default space. */
  spaceIds?: number[];
};

export type ImportedText = Pick<StoredText, 'markdown'> &
  Partial<Pick<StoredText, 'baseScore' | 'licence' | 'sourceUrl' | 'mentions'>>;

/** The site's tables that take plain rows, each after those that it refers to. */
export const PLAIN_TABLES = {
  answers,
  comments,
  votes,
  follows,
  bookmarks,
  reactions,
  invitations,
  links,
  reviewItems,
  ledger,
  badgeAwards,
  mailChoices,
  groupMembers,
  spaceChoices,
  oldAddresses,
};

type PlainTables = typeof PLAIN_TABLES;

/** A tag's slug from another site's, which may hold characters that ours cannot. */
export function slugFrom(name: string): string {
  const slug = Array.from(tagSlugOf(name).replace(/[^\p{L}\p{M}\p{N}\p{Join_Control}+#._-]+/gu, '-'))
    .slice(0, LIMITS.tagName.max)
    .join('');
  return isTagSlug(slug) ? slug : 'untitled';
}

/** One batch of an import, in the site's own terms and with the site's keys. A thread always comes whole. */
export class ImportBatch {
  readonly report = new Report();
  readonly members: ImportedMember[] = [];
  readonly tags: ImportedTag[] = [];
  readonly questions: (New<typeof questions> & { tags: string[] })[] = [];
  readonly texts: (ImportedText & Pick<StoredText, 'id' | 'type'>)[] = [];
  readonly events: (ImportedEvent & Pick<Activity, 'subjectType' | 'subjectId'>)[] = [];
  readonly rows: { [Name in keyof PlainTables]?: New<PlainTables[Name]>[] } = {};
  /** Whatever else the batch does, unless it is a dry run: before its transaction, first in it, and after its rows. */
  readonly before: (() => Promise<unknown>)[] = [];
  readonly first: ((tx: Tx) => Promise<unknown>)[] = [];
  readonly after: ((tx: Tx) => Promise<unknown>)[] = [];

  /** `countAs` is its name in the report. */
  add<Name extends keyof PlainTables>(table: Name, row: New<PlainTables[Name]>, countAs?: string): void {
    ((this.rows[table] ??= []) as object[]).push(row);
    if (countAs) this.report.count(countAs);
  }

  addMember(member: ImportedMember): void {
    this.members.push(member);
    this.report.count('members');
  }

  addTag(tag: ImportedTag): void {
    this.tags.push(tag);
    this.report.count('tags');
  }

  addQuestion(
    question: Omit<New<typeof questions>, 'slug'> & { tags: string[] },
    text: ImportedText,
    events: ImportedEvent[],
  ): void {
    const title = Array.from(titleOf(question.title) || 'Untitled')
      .slice(0, LIMITS.title.max)
      .join('');
    this.questions.push({ ...question, ...editsIn(events), ...titleColumns(title) });
    this.addPost('question', question.id, text, events);
    this.report.count(question.isArticle ? 'articles' : 'questions');
    if (question.acceptedAnswerId) this.report.count('accepted answers');
    if (question.status === 'closed') this.report.count('closed questions');
  }

  addAnswer(answer: New<typeof answers>, text: ImportedText, events: ImportedEvent[]): void {
    this.add('answers', { ...answer, ...editsIn(events) }, 'answers');
    const onQuestionToo = (event: ImportedEvent): ImportedEvent =>
      event.kind === 'answered' || event.kind === 'accept' ? { ...event, questionId: answer.questionId } : event;
    this.addPost('answer', answer.id, text, events.map(onQuestionToo));
  }

  addComment(comment: New<typeof comments>, text: ImportedText): void {
    const { id, postId, questionId, authorId: actorId, createdAt } = comment;
    this.add('comments', comment, 'comments');
    this.addPost('comment', id, text, []);
    const subjectType = postId === questionId ? 'question' : 'answer';
    this.events.push({ subjectType, subjectId: postId, kind: 'commented', actorId, createdAt, commentId: id });
  }

  private addPost(
    type: 'question' | 'answer' | 'comment',
    id: number,
    text: ImportedText,
    events: ImportedEvent[],
  ): void {
    this.texts.push({ ...text, id, type });
    if (type === 'comment') return;
    for (const event of events) this.events.push({ ...event, subjectType: type, subjectId: id });
    this.report.count('revisions', events.filter(({ version }) => version).length);
  }
}

/** The columns that say how often, when and by whom a subject was edited. */
export function editsIn(events: ImportedEvent[]): { version: number; editedAt?: number; editorId?: number } {
  const edits = events.filter(({ kind, isWaiting }) => (kind === 'edited' || kind === 'rollback') && !isWaiting);
  return { version: edits.length + 1, editedAt: edits.at(-1)?.createdAt, editorId: edits.at(-1)?.actorId };
}
