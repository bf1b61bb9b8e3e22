// Questions, answers and comments share their ids, so an id alone says where on the site something is.
import { longId, type PostAddress, postId } from '@askloom/sdk/contract';
import type { Reader } from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Answer, loadAnswers } from '../answers';
import { mayOpen } from '../posts';
import { loadQuestions, type Question } from '../questions';
import { type Comment, comments } from './model';

export interface Place {
  type: 'question' | 'answer' | 'comment';
  id: number;
  authorId: number;
  createdAt: number;
  question: Question;
  /** The post itself, or the answer that the comment is on. */
  answer?: Answer;
  comment?: Comment;
}

/** Three queries, for any number of posts. */
export async function loadPlaces(db: Reader, postIds: (number | null)[]): Promise<Map<number, Place>> {
  const ids = [...new Set(postIds.filter((id) => id !== null))];
  const commentsById = await db.byIds(comments, ids);
  const postIdOf = (id: number): number => commentsById.get(id)?.postId ?? id;
  const answersById = await loadAnswers(db, ids.map(postIdOf));
  const questionIdOf = (id: number): number => answersById.get(postIdOf(id))?.questionId ?? postIdOf(id);
  const questionsById = await loadQuestions(db, ids.map(questionIdOf));

  const places = new Map<number, Place>();
  for (const id of ids) {
    const question = questionsById.get(questionIdOf(id));
    if (!question) continue;
    const [comment, answer] = [commentsById.get(id), answersById.get(postIdOf(id))];
    const { authorId, createdAt } = comment ?? answer ?? question;
    const type = comment ? 'comment' : answer ? 'answer' : 'question';
    places.set(id, { type, id, authorId, createdAt, question, answer, comment });
  }
  return places;
}

export async function findPlace(db: Reader, id: number): Promise<Place | undefined> {
  return (await loadPlaces(db, [id])).get(id);
}

/** Whether a link to it would open for this viewer. That of a deleted comment opens the post that it was on. */
export function mayReach(viewer: Viewer, { question, answer }: Place): boolean {
  return mayOpen(viewer, question) && (!answer || mayOpen(viewer, answer));
}

export function isGone({ question, answer, comment }: Place): boolean {
  return [question, answer, comment].some((part) => part?.status === 'deleted');
}

export function presentPlace(site: Site, { type, question, answer, comment }: Place): PostAddress {
  const { permalink } = site.settings.current.seo;
  const ids = {
    question_id: postId(permalink, 'question', question.id),
    answer_id: answer ? postId(permalink, 'answer', answer.id) : '',
    comment_id: comment ? longId('comment', comment.id) : '',
  };
  return { ...ids, object_type: type, object_id: ids[`${type}_id`], title: question.title, url_title: question.slug };
}
