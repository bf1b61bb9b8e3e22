import { useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { Columns } from '../../shared/layout/columns';
import { pageIn } from '../../ui/query-values';
import { loadQuestions, QuestionList } from '../../shared/questions/question-list';
import { loadSidebar, Sidebar } from '../../shared/questions/sidebar';
import { Introduction, loadIntroduction } from './introduction';
import { Slot } from '../../plugins/slot';

export const loadQuestionList: PageLoader = (load, { query }, info) =>
  Promise.all([loadQuestions(load, query), loadSidebar(load), loadIntroduction(load, info)]);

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
      {path === '/' && pageIn(query) === 1 && (
        <>
          <Introduction />
          <Slot name="home" />
        </>
      )}
      <QuestionList heading={<Heading />} />
    </Columns>
  );
}
