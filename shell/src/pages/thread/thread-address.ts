import { keyOf, LIMITS, type Input } from '@askloom/sdk/contract';
import type { PageAddress } from '../../runtime/page-loader';
import { choiceIn, pageIn } from '../../ui/query-values';

export const ANSWERS_PER_PAGE = 20;
const COMMENTS_PER_LINK = 100;
export const ANSWER_ORDERS = ['default', 'updated', 'created'] as const;

export interface ThreadAddress {
  /** Undefined when the address can name no question. */
  questionId?: string;
  /** The answer that the address points at. */
  answerId?: string;
  answers: Input<'GET answer/page'> & { page: number; order: string };
}

export function commentIdIn(query: URLSearchParams): string | undefined {
  const id = query.get('commentId') ?? '';
  return keyOf('comment', id) ? id : undefined;
}

/** The post whose comments the address opens, and how many of them. It serves readers who run no scripts. */
export function openCommentsIn(query: URLSearchParams): { object_id: string; page_size: number } | undefined {
  const id = query.get('comments') ?? '';
  const size = Math.min(pageIn(query, 'times') * COMMENTS_PER_LINK, LIMITS.pageSize.max);
  return (keyOf('question', id) ?? keyOf('answer', id)) ? { object_id: id, page_size: size } : undefined;
}

/** Leads to more of a post's comments than are shown. */
export function moreCommentsPath(path: string, postId: string, shown: number): string {
  return `${path}?comments=${postId}&times=${Math.floor(shown / COMMENTS_PER_LINK) + 1}#comments-${postId}`;
}

/** After the question's id may come its title, an answer's id, or both. */
export function threadAddress(
  { params: { questionId = '', second, third }, query }: PageAddress,
  slug?: string,
): ThreadAddress {
  const last = third ?? (second === slug ? undefined : second);
  return {
    questionId: keyOf('question', questionId) ? questionId : undefined,
    answerId: last && keyOf('answer', last) ? last : undefined,
    answers: {
      question_id: questionId,
      order: choiceIn(query, 'order', ANSWER_ORDERS),
      page: pageIn(query),
      page_size: ANSWERS_PER_PAGE,
      // Everyone then has the same count and pages. A deleted answer shows at its own address.
      without_deleted: true,
    },
  };
}
