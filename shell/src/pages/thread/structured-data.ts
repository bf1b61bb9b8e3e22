import { profilePath, questionPath, type Answer, type QuestionDetail, type SiteInfo } from '@askloom/sdk/contract';

const CONTEXT = { '@context': 'https://schema.org' };

const isoOf = (seconds: number): string => new Date(seconds * 1000).toISOString();

/** What schema.org says alike of any post. */
function describe({ general, site_seo: { permalink } }: SiteInfo, question: QuestionDetail, answer?: Answer): object {
  const post = answer ?? question;
  const { display_name: name, username, status } = post.user_info;
  return {
    url: general.site_url + questionPath(permalink, question, answer?.id),
    datePublished: isoOf(post.create_time),
    author: {
      '@type': 'Person',
      name,
      url: status === 'deleted' ? undefined : general.site_url + profilePath(username),
    },
  };
}

/** A thread as schema.org's `QAPage`, for search engines. */
export function qaPageOf(info: SiteInfo, question: QuestionDetail, answers: Answer[]): object {
  const voted = (answer?: Answer): object => {
    const { html: text, vote_count: upvoteCount } = answer ?? question;
    return { text, upvoteCount, ...describe(info, question, answer) };
  };
  const answersWith = (accepted: Answer['accepted']): object[] =>
    answers.filter((answer) => answer.accepted === accepted).map((answer) => ({ '@type': 'Answer', ...voted(answer) }));

  return {
    ...CONTEXT,
    '@type': 'QAPage',
    mainEntity: {
      '@type': 'Question',
      name: question.title,
      ...voted(),
      answerCount: question.answer_count,
      acceptedAnswer: answersWith(2)[0],
      suggestedAnswer: answersWith(1),
    },
  };
}

export function articleOf(info: SiteInfo, article: QuestionDetail): object {
  return {
    ...CONTEXT,
    '@type': 'Article',
    headline: article.title,
    description: article.description,
    keywords: article.tags.map((tag) => tag.display_name),
    dateModified: isoOf(article.edit_time || article.create_time),
    ...describe(info, article),
  };
}
