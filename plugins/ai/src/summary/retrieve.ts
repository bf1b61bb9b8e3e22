// Finding the threads to summarise. Which posts they are is decided by calls as the asker, and by nothing else.
import { keyOf } from '@askloom/sdk/contract';
import type { ContentCall, PostCard } from '@askloom/sdk/server';
import type { AiHost } from '../host';
import { sendableAmong } from '../sendable';

const RESULTS = 20;
const THREADS = 5;
const ANSWERS_PER_THREAD = 3;

export interface Post {
  card: PostCard;
  markdown: string;
  isAccepted: boolean;
}

export interface Thread {
  question: Post;
  answers: Post[];
}

export interface Retrieved {
  threads: Thread[];
  /** The query's words, in the forms that the results have. */
  terms: string[];
  hasWithheld: boolean;
}

const keyIn = (id: string): number => keyOf('question', id) ?? keyOf('answer', id) ?? 0;

/** Those of these posts that are published and may be sent, by key. */
async function loadPosts(host: AiHost, ids: string[]): Promise<Map<number, Omit<Post, 'isAccepted'>>> {
  const documents = await sendableAmong(host, await host.content.getPosts(ids.map(keyIn)));
  const cards = await host.content.getCards(documents.map(({ id }) => id));
  return new Map(
    documents.flatMap(({ id, markdown }) => {
      const card = cards.find((one) => keyIn(one.id) === id);
      return card ? [[id, { card, markdown }] as const] : [];
    }),
  );
}

export async function retrieve(host: AiHost, call: ContentCall, q: string): Promise<Retrieved> {
  const { list, terms } = await call('GET search', { q, size: RESULTS });
  // A question that nobody has answered has nothing to summarise.
  const hits = list
    .filter(({ object_type: type, object }) => type === 'answer' || object.answer_count > 0 || object.is_article)
    .map(({ object }) => object);
  const questionIds = [...new Set(hits.map((hit) => hit.question_id))];
  const questions = await loadPosts(host, questionIds);

  const loadThread = async (id: string, question: Omit<Post, 'isAccepted'>): Promise<Thread> => {
    const input = { question_id: id, page_size: ANSWERS_PER_THREAD, without_deleted: true };
    const best = question.card.isArticle ? [] : (await call('GET answer/page', input)).list;
    // The answer that the search found may not be among the best.
    const found = hits.filter((hit) => hit.question_id === id && hit.id !== id);
    const ids = [...new Set([...found, ...best].map((answer) => answer.id))].slice(0, ANSWERS_PER_THREAD);
    const [posts, facts] = await Promise.all([loadPosts(host, ids), host.content.getFacts([keyIn(id)])]);
    const answers = ids.map(keyIn).flatMap((key) => {
      const post = posts.get(key);
      return post ? { ...post, isAccepted: key === facts[0]?.acceptedAnswerId } : [];
    });
    return { question: { ...question, isAccepted: false }, answers };
  };

  const sendable = questionIds.flatMap((id) => {
    const question = questions.get(keyIn(id));
    return question ? { id, question } : [];
  });
  const threads = await Promise.all(sendable.slice(0, THREADS).map(({ id, question }) => loadThread(id, question)));
  return {
    threads: threads.filter(({ question, answers }) => question.card.isArticle || answers.length > 0),
    terms,
    hasWithheld: questionIds.slice(0, THREADS).some((id) => !questions.has(keyIn(id))),
  };
}
