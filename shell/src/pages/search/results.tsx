import { Alert, ButtonLink, EmptyState, fieldErrorsOf, formatCount, isFailure, Muted, Pager } from '@askloom/sdk/ui';
import { Row, useTranslate } from '@askloom/sdk/ui';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../../runtime/paths';
import { PostRows } from '../../shared/posts/post-row';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { OrderTabs } from '../../ui/order-tabs';
import { useLocale } from '../../ui/time';
import { Corrections } from './corrections';
import { Hit } from './hit';
import { Progress } from './progress';
import { ORDERS, searchApi, type SearchInput } from './search-api';

/** An excerpt is shown whole, since its marks may be near its end. */
const Hits = styled(PostRows)`
  && p {
    -webkit-line-clamp: none;
  }
`;

export function Results({ input }: { input: SearchInput }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const query = searchApi.useSearchQuery(input);
  // Trying again cannot mend the query itself.
  const mistake = isFailure(query.error) && fieldErrorsOf(query.error).find(({ error_field: field }) => field === 'q');
  if (mistake) return <Alert tone="warning">{mistake.error_msg}</Alert>;
  return (
    <Loaded query={query} part>
      {({ count, list, corrections, matched, wants_progress: isWanted = false }) =>
        list.length === 0 && input.page > 1 ? (
          <ErrorPage status={404} />
        ) : (
          <>
            <Corrections q={input.q} corrections={corrections} />
            {matched === 'any' && <Alert>{t('search.any_word')}</Alert>}
            <Row $spread>
              <Muted role="status">
                {t('search.count', { count, shown: formatCount(count, locale), query: input.q })}
              </Muted>
              <OrderTabs orders={ORDERS} current={input.order} />
            </Row>
            <Progress q={input.q} count={count} isWanted={isWanted}>
              <Hits>
                {list.map((hit) => (
                  <Hit key={hit.object.id} hit={hit} />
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
              </Hits>
            </Progress>
            <Pager page={input.page} size={input.size} count={count} />
          </>
        )
      }
    </Loaded>
  );
}
