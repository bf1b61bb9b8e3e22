import { keyOf, questionPath, type Input, type QuestionDetail } from '@askloom/sdk/contract';
import { Link, useAddress, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { threadApi } from '../../shared/posts/thread-api';
import { listingIn, ORDERS, QuestionRows, type Listing } from '../../shared/questions/question-list';
import { questionsApi } from '../../shared/questions/questions-api';
import { loadSidebar, Sidebar } from '../../shared/questions/sidebar';

const inputFor = (id: string, query: URLSearchParams): Input<'GET question/link'> & Listing => ({
  ...listingIn(query, ORDERS),
  question_id: id,
});

export const loadLinked: PageLoader = async (load, { params: { id = '' }, query }) => {
  if (!keyOf('question', id)) return;
  await Promise.all([
    load(threadApi.endpoints.question, { id }),
    load(questionsApi.endpoints.linkedQuestions, inputFor(id, query)),
    loadSidebar(load),
  ]);
};

function Heading({ question }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  usePage(`${t('thread.linked.title')}: ${question.title}`);
  return (
    <>
      <h1>{t('thread.linked.title')}</h1>
      <p>
        {t('thread.linked.to')}{' '}
        <Link to={questionPath(useSiteInfo().site_seo.permalink, question)}>
          <bdi>{question.title}</bdi>
        </Link>
      </p>
    </>
  );
}

export function LinkedPage(): ReactNode {
  const { id = '' } = useParams();
  const skip = !keyOf('question', id);
  const input = inputFor(id, useAddress().query);
  const target = threadApi.useQuestionQuery({ id }, { skip });
  const linked = questionsApi.useLinkedQuestionsQuery(input, { skip });
  if (skip) return <ErrorPage status={404} />;
  return (
    <Columns sidebar={<Sidebar />}>
      <Loaded query={target}>
        {(question) => (
          <Loaded query={linked}>
            {(page) => (
              <QuestionRows
                heading={<Heading question={question} />}
                page={page}
                listing={input}
                orders={ORDERS}
                empty="linked"
              />
            )}
          </Loaded>
        )}
      </Loaded>
    </Columns>
  );
}
