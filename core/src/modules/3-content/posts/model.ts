import { column } from '../../../kernel/database';
import type { Answer } from '../answers/model';
import type { Comment } from '../comments/model';
import type { Question } from '../questions/model';

export const STATUS_WORDS = { normal: 'available', closed: 'closed', deleted: 'deleted', pending: 'pending' } as const;

export type PostStatus = keyof typeof STATUS_WORDS;
/** The columns that each editable table has. */
export const editColumns = {
  version: column.startingAtOne,
  editedAt: column.nullable(column.time),
  editorId: column.nullable(column.integer),
};

export interface QuestionPost {
  type: 'question';
  id: number;
  /** Its own row, which has its author and status. */
  row: Question;
  question: Question;
  answer?: undefined;
  comment?: undefined;
}

export interface AnswerPost {
  type: 'answer';
  id: number;
  row: Answer;
  question: Question;
  answer: Answer;
  comment?: undefined;
}

export interface CommentPost {
  type: 'comment';
  id: number;
  row: Comment;
  question: Question;
  /** The answer that it is on, if it is not on the question. */
  answer?: Answer;
  comment: Comment;
}

/** A question, an answer or a comment, with everything above it in its thread. */
export type Post = QuestionPost | AnswerPost | CommentPost;

/** What takes comments and keeps revisions. */
export type ThreadPost = QuestionPost | AnswerPost;

export function questionPost(question: Question): QuestionPost {
  return { type: 'question', id: question.id, row: question, question };
}

export function answerPost(question: Question, answer: Answer): AnswerPost {
  return { type: 'answer', id: answer.id, row: answer, question, answer };
}

export function commentPost({ question, answer }: ThreadPost, comment: Comment): CommentPost {
  return { type: 'comment', id: comment.id, row: comment, question, answer, comment };
}

/** The post itself or, for a comment, the post that it is on. A link to a deleted comment still opens that. */
export function threadPostOf({ question, answer }: Pick<Post, 'question' | 'answer'>): ThreadPost {
  return answer ? answerPost(question, answer) : questionPost(question);
}

export function isPublished({ status }: { status: PostStatus }): boolean {
  return status === 'normal' || status === 'closed';
}

/** Of a post and those above it, the ones that are held or deleted. */
export function unpublishedPartsOf({ question, answer, comment }: Post): Post['row'][] {
  return [question, answer, comment].filter((part): part is Post['row'] => part !== undefined && !isPublished(part));
}

/** Whether it, or a post above it, is deleted. */
export function isDeleted(post: Post): boolean {
  return unpublishedPartsOf(post).some(({ status }) => status === 'deleted');
}
