import { profilePath, questionPath, type Answer, type QuestionDetail, type SiteInfo } from '@askloom/sdk/contract';

const isoOf = (seconds: number): string => new Date(seconds * 1000).toISOString();

/** A thread as schema.org's `QAPage`, for search engines. */
export function qaPageOf(
  { general, site_seo: { permalink } }: SiteInfo,
  question: QuestionDetail,
  answers: Answer[],
): object {
  const describe = (post: QuestionDetail | Answer, answerId?: string): object => {
    const { display_name: name, username, status } = post.user_info;
    return {
      text: post.html,
      url: general.site_url + questionPath(permalink, question, answerId),
      upvoteCount: post.vote_count,
      datePublished: isoOf(post.create_time),
      author: {
        '@type': 'Person',
        name,
        url: status === 'deleted' ? undefined : general.site_url + profilePath(username),
      },
    };
  };
  const answersWith = (accepted: Answer['accepted']): object[] =>
    answers
      .filter((answer) => answer.accepted === accepted)
      .map((answer) => ({ '@type': 'Answer', ...describe(answer, answer.id) }));

  return {
    '@context': 'https://schema.org',
    '@type': 'QAPage',
    mainEntity: {
      '@type': 'Question',
      name: question.title,
      ...describe(question),
      answerCount: question.answer_count,
      acceptedAnswer: answersWith(2)[0],
      suggestedAnswer: answersWith(1),
    },
  };
}
