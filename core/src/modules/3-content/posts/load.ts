// The one loader of posts. Questions, answers and comments share their ids, so an id alone finds a post's thread.
import { type Reader, sql, type Tx } from '../../../kernel/database';
import { type Answer, answers } from '../answers/model';
import { type Comment, comments } from '../comments/model';
import { type Question, questions } from '../questions/model';
import { commentPost, type Post, threadPostOf } from './model';

type PostType = Post['type'];

export interface PostRef<Type extends PostType = PostType> {
  type: Type;
  id: number;
}

export type PostOf<Type extends PostType> = Extract<Post, { type: Type }>;

/** A post before its question has been read. */
interface Position {
  questionId: number;
  answer?: Answer;
  comment?: Comment;
}

async function locate(db: Reader, ids: number[], deepest: PostType): Promise<(id: number) => Position> {
  const commentsById = await db.byIds(comments, deepest === 'comment' ? ids : []);
  const parentIdOf = (id: number): number => commentsById.get(id)?.postId ?? id;
  const answersById = await db.byIds(answers, deepest === 'question' ? [] : ids.map(parentIdOf));
  return (id) => {
    const answer = answersById.get(parentIdOf(id));
    return { questionId: answer?.questionId ?? parentIdOf(id), answer, comment: commentsById.get(id) };
  };
}

function postAt(question: Question, { answer, comment }: Position): Post {
  const parent = threadPostOf({ question, answer });
  return comment ? commentPost(parent, comment) : parent;
}

/**
 * At most three queries for any number of posts, whoever may read them. `deepest` saves a query or two
 * where the ids are known not to be of comments, or of answers.
 */
export async function loadPosts(
  db: Reader,
  postIds: (number | null)[],
  deepest: PostType = 'comment',
): Promise<Map<number, Post>> {
  const ids = [...new Set(postIds.filter((id) => id !== null))];
  const positionOf = await locate(db, ids, deepest);
  const questionsById = await db.byIds(
    questions,
    ids.map((id) => positionOf(id).questionId),
  );

  const posts = new Map<number, Post>();
  for (const id of ids) {
    const position = positionOf(id);
    const question = questionsById.get(position.questionId);
    if (question) posts.set(id, postAt(question, position));
  }
  return posts;
}

function ifOfType<Type extends PostType>(post: Post | undefined, type: Type): PostOf<Type> | undefined {
  return post?.type === type ? (post as PostOf<Type>) : undefined;
}

/** One post, whoever may read it. */
export async function findAnyPost<Type extends PostType>(
  db: Reader,
  { type, id }: PostRef<Type>,
): Promise<PostOf<Type> | undefined> {
  return ifOfType((await loadPosts(db, [id], type)).get(id), type);
}

/** The same, with its question locked. Every change in a thread takes that lock first. */
export async function lockAnyPost<Type extends PostType>(
  tx: Tx,
  { type, id }: PostRef<Type>,
): Promise<PostOf<Type> | undefined> {
  const read = async (): Promise<Position> => (await locate(tx, [id], type))(id);
  const question = await tx.lock(questions, { id: (await read()).questionId });
  // Read again, since the answer or the comment may have changed before the lock was held.
  return ifOfType(question && postAt(question, await read()), type);
}

/** For SQL: each question and answer in `posts`, with its rows of `questions` and, for an answer, `answers`. */
export const POSTS_IN_THREADS = sql`posts LEFT JOIN answers ON answers.id = posts.id
  JOIN questions ON questions.id = coalesce(answers.question_id, posts.id)`;
