import { questionPath, type Input, type SearchHit } from '@askloom/sdk/contract';
import { Alert, Badge, ButtonLink, EmptyState, formatCount, Muted, Pager, Row, Stack } from '@askloom/sdk/ui';
import { useAddress, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { Search, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, read } from '../../runtime/api';
import type { PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { OrderTabs } from '../../ui/order-tabs';
import { choiceIn, pageIn } from '../../ui/query-values';
import { queryIn } from '../../shared/search/query';
import { useLocale } from '../../ui/time';
import { Byline } from '../../shared/posts/byline';
import { PostRow, PostRows } from '../../shared/posts/post-row';
import { StatusBadges } from '../../shared/posts/status-badges';
import { SidebarBox } from '../../shared/questions/sidebar-box';
import { Highlight } from './highlight';
import { Progress } from './progress';
import { pluginPart } from '../../plugins/lazy-parts';
import { Slot, useHasFields } from '../../plugins/slot';

const PAGE_SIZE = 20;
const ORDERS = ['relevance', 'newest', 'active', 'score'] as const;

const OPERATORS = {
  tag: '[tag]',
  space: 'space:slug',
  phrase: '"a phrase"',
  user: 'user:me',
  score: 'score:3',
  answers: 'answers:0',
  views: 'views:100',
  unsolved: 'hasaccepted:no',
  question: 'is:question',
  article: 'is:article',
  answer: 'is:answer',
  accepted: 'isaccepted:yes',
  inside: 'inquestion:ID',
};

const FieldOperators = pluginPart((parts) => parts.FieldOperators);

const searchApi = api.injectEndpoints({
  endpoints: (build) => ({
    search: read(build, 'GET search'),
    provider: read(build, 'GET search/desc', { tags: ['Plugins'], quiet: true }),
  }),
});

type SearchInput = Required<Pick<Input<'GET search'>, 'q' | 'order' | 'page' | 'size'>>;

function inputFor(query: URLSearchParams): SearchInput {
  const q = queryIn(query.get('q') ?? '');
  return { q, order: choiceIn(query, 'order', ORDERS), page: pageIn(query), size: PAGE_SIZE };
}

export const loadSearch: PageLoader = async (load, { query }) => {
  const input = inputFor(query);
  await load(searchApi.endpoints.provider, undefined);
  if (input.q) await load(searchApi.endpoints.search, input);
};

function Hit({ hit: { object: post, object_type: type }, terms }: { hit: SearchHit; terms: string[] }): ReactNode {
  const t = useTranslate();
  const { permalink } = useSiteInfo().site_seo;
  const isAnswer = type === 'answer';
  return (
    <PostRow
      to={questionPath(permalink, { id: post.question_id, url_title: post.url_title }, isAnswer ? post.id : undefined)}
      title={
        <>
          {isAnswer && <Badge>{t('search.answer')}</Badge>} <Highlight text={post.title} terms={terms} />
        </>
      }
      badges={<StatusBadges post={post} />}
      excerpt={<Highlight text={post.excerpt} terms={terms} />}
      space={post.space}
      tags={post.tags}
      byline={
        <Byline
          user={post.user_info}
          did={isAnswer ? 'answered' : 'asked'}
          at={post.created_at}
          isArticle={post.is_article}
        />
      }
      votes={post.vote_count}
      answers={isAnswer ? undefined : post.answer_count}
      accepted={post.accepted}
      isArticle={post.is_article}
    >
      {post.warnings?.map((warning) => (
        <Alert key={warning} tone="warning">
          <bdi>{warning}</bdi>
        </Alert>
      ))}
    </PostRow>
  );
}

function Results({ input }: { input: SearchInput }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  return (
    <Loaded query={searchApi.useSearchQuery(input)} part>
      {({ count, list, terms, matched, wants_progress: isWanted = false }) =>
        list.length === 0 && input.page > 1 ? (
          <ErrorPage status={404} />
        ) : (
          <>
            {matched === 'any' && <Alert>{t('search.any_word')}</Alert>}
            <Row $spread>
              <Muted role="status">
                {t('search.count', { count, shown: formatCount(count, locale), query: input.q })}
              </Muted>
              <OrderTabs orders={ORDERS} current={input.order} />
            </Row>
            <Progress q={input.q} count={count} isWanted={isWanted}>
              <PostRows>
                {list.map((hit) => (
                  <Hit key={hit.object.id} hit={hit} terms={terms} />
                ))}
                {count === 0 && (
                  <EmptyState
                    icon={<SearchX size={40} strokeWidth={1.4} aria-hidden />}
                    title={t('search.none.title')}
                    message={t('search.none.message')}
                  >
                    <ButtonLink variant="primary" to={PATHS.ask}>
                      {t('ask.title')}
                    </ButtonLink>
                  </EmptyState>
                )}
              </PostRows>
            </Progress>
            <Pager page={input.page} size={PAGE_SIZE} count={count} />
          </>
        )
      }
    </Loaded>
  );
}

function Credit(): ReactNode {
  const t = useTranslate();
  const { data: provider } = searchApi.useProviderQuery();
  if (!provider?.name) return null;
  const text = t('search.credit', { name: provider.name });
  return <Muted>{provider.link ? <a href={provider.link}>{text}</a> : text}</Muted>;
}

function Operators(): ReactNode {
  const t = useTranslate();
  const info = useSiteInfo();
  const isOfUse: Record<string, boolean> = { space: info.has_spaces, article: info.has_articles };
  const operators = Object.entries(OPERATORS).filter(([name]) => isOfUse[name] ?? true);
  return (
    <SidebarBox title={t('search.operators.heading')}>
      <Stack $gap={2}>
        {operators.map(([name, example]) => (
          <p key={name}>
            <code>{example}</code> <Muted>{t(`search.operators.${name}`)}</Muted>
          </p>
        ))}
        {useHasFields() && <FieldOperators />}
      </Stack>
    </SidebarBox>
  );
}

export function SearchPage(): ReactNode {
  const t = useTranslate();
  const input = inputFor(useAddress().query);
  usePage(input.q ? t('search.page_title', { query: input.q }) : t('nav.search'));
  return (
    <Columns
      sidebar={
        <>
          <Operators />
          <Credit />
        </>
      }
    >
      <h1>{t('nav.search')}</h1>
      {input.q && <Slot name="search" props={{ query: input.q }} />}
      {input.q ? (
        <Results input={input} />
      ) : (
        <EmptyState
          icon={<Search size={40} strokeWidth={1.4} aria-hidden />}
          title={t('search.start.title')}
          message={t('search.start.message')}
        />
      )}
    </Columns>
  );
}
