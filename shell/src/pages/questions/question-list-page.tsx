import { useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { Columns } from '../../shared/layout/columns';
import { pageIn } from '../../ui/query-values';
import { loadQuestions, QuestionList } from '../../shared/questions/question-list';
import { loadSidebar, Sidebar } from '../../shared/questions/sidebar';
import { Introduction, loadIntroduction } from './introduction';

export const loadQuestionList: PageLoader = (store, { query }) =>
  Promise.all([loadQuestions(store, query), loadSidebar(store), loadIntroduction(store)]);

function Heading(): ReactNode {
  const t = useTranslate();
  const { path, query } = useAddress();
  const page = pageIn(query);
  const isHome = path === '/';
  const canonicalPath = (isHome ? '/' : '/questions') + (page > 1 ? `?page=${page}` : '');
  usePage(isHome ? undefined : t('questions.title'), { canonicalPath });
  return <h1>{t('questions.title')}</h1>;
}

export function QuestionListPage(): ReactNode {
  const { path, query } = useAddress();
  return (
    <Columns sidebar={<Sidebar />}>
      {path === '/' && pageIn(query) === 1 && <Introduction />}
      <QuestionList heading={<Heading />} />
    </Columns>
  );
}
