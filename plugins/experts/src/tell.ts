import type { PostFacts, SiteEvent } from '@askloom/sdk/server';
import { type ExpertsHost, ROLE } from './types';

const HOUR_SECONDS = 3600;

/** A question that gets another tag or space later than this is no news. */
const NEW_FOR_MS = 7 * 24 * HOUR_SECONDS * 1000;

const takesAnswers = ({ isArticle, isClosed, isListed }: PostFacts): boolean => isListed && !isArticle && !isClosed;

/** The key keeps anyone from being told the same twice, by a repeated event or by one edit after another. */
async function tellExperts(
  host: ExpertsHost,
  question: PostFacts,
  message: 'notice.new' | 'notice.waiting',
): Promise<void> {
  const { id, authorId, spaceId, tagIds } = question;
  for (let after: number | undefined = 0; after !== undefined;) {
    const experts = await host.roles.holders({ name: ROLE, spaceId, tagIds, after });
    const to = experts.filter((userId) => userId !== authorId);
    if (to.length > 0) await host.notify({ to, message, postId: id, key: `${message} ${id}` });
    after = experts.at(-1);
  }
}

export async function hearOfQuestions(events: SiteEvent[], host: ExpertsHost): Promise<void> {
  const ids = events.flatMap((event) => ('postId' in event ? event.postId : []));
  for (const question of await host.content.getFacts(ids)) {
    const isAsked = events.some((event) => event.name === 'question.asked' && event.postId === question.id);
    const isNews = isAsked || (question.answerCount === 0 && question.createdAt > host.now() - NEW_FOR_MS);
    if (isNews && takesAnswers(question)) await tellExperts(host, question, 'notice.new');
    // It may have experts by then, even if it has none now.
    const delaySeconds = host.settings.remind_hours * HOUR_SECONDS;
    if (isAsked && delaySeconds > 0) await host.jobs.enqueue({ questionId: question.id }, { delaySeconds });
  }
}

export async function remind({ questionId }: { questionId: number }, host: ExpertsHost): Promise<void> {
  const [question] = await host.content.getFacts([questionId]);
  if (question?.answerCount === 0 && takesAnswers(question) && host.settings.remind_hours > 0)
    await tellExperts(host, question, 'notice.waiting');
}
