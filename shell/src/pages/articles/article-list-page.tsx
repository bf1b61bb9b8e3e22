import type { Input } from '@askloom/sdk/contract';
import { ButtonLink, EmptyState, Row, useAddress, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { Columns } from '../../shared/layout/columns';
import { type Listing, listingIn, QuestionRows } from '../../shared/questions/question-list';
import { questionsApi } from '../../shared/questions/questions-api';
import { loadSidebar, Sidebar } from '../../shared/questions/sidebar';
import { Loaded } from '../../ui/loaded';
import { fieldFiltersIn } from '../../ui/query-values';

const ORDERS = ['newest', 'active', 'score'] as const;

function inputFor(query: URLSearchParams): Listing & Input<'GET question/page'> {
  return { ...listingIn(query, ORDERS), kind: 'article', field: fieldFiltersIn(query) };
}

export const loadArticleList: PageLoader = (load, { query }) =>
  Promise.all([load(questionsApi.endpoints.questions, inputFor(query)), loadSidebar(load)]);

function Heading({ page }: { page: number }): ReactNode {
  const t = useTranslate();
  usePage(t('articles.title'), { canonicalPath: PATHS.articles + (page > 1 ? `?page=${page}` : '') });
  return (
    <Row $spread>
      <h1>{t('articles.title')}</h1>
      {useSiteInfo().can_write_articles && <ButtonLink to={PATHS.writeArticle}>{t('ask.article.title')}</ButtonLink>}
    </Row>
  );
}

export function ArticleListPage(): ReactNode {
  const t = useTranslate();
  const input = inputFor(useAddress().query);
  const none = (
    <EmptyState
      icon={<FileText size={40} strokeWidth={1.4} aria-hidden />}
      title={t('articles.empty.title')}
      message={t('articles.empty.message')}
    />
  );
  return (
    <Columns sidebar={<Sidebar />}>
      <Loaded query={questionsApi.useQuestionsQuery(input)}>
        {(page) => (
          <QuestionRows
            heading={<Heading page={input.page} />}
            page={page}
            listing={input}
            orders={ORDERS}
            none={none}
            countKey="articles.count"
          />
        )}
      </Loaded>
    </Columns>
  );
}
