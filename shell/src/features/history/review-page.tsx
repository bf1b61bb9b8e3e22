import type { Reply } from '@askloom/sdk/contract';
import { Badge, Button, ButtonLink, EmptyState, isFailure, Link, Muted, Row } from '@askloom/sdk/ui';
import { useAddress, useNotices, useQueryLink, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '../../app/use-page';
import { ErrorPage } from '../errors/error-page';
import { Loaded } from '../errors/loaded';
import { Columns } from '../frame/frames';
import { pageIn } from '../frame/query-values';
import { Byline } from '../posts/byline';
import { subjectPath } from '../posts/post-paths';
import { useMayReview } from '../posts/use-obstacle';
import { historyApi } from './history-api';
import { RevisionDiff } from './revision-diff';

type Suggestion = Reply<'GET revisions/unreviewed'>['list'][number];

function SuggestionView({ suggestion, page }: { suggestion: Suggestion; page: number }): ReactNode {
  const { info, unreviewed_info: revision, before, after } = suggestion;
  const t = useTranslate();
  const linkTo = useQueryLink();
  const { toast } = useNotices();
  const { permalink } = useSiteInfo().site_seo;
  const [review, { isLoading, originalArgs }] = historyApi.useReviewEditMutation();

  const decide = async (operation: 'approve' | 'reject'): Promise<void> => {
    const { data, error } = await review({ id: revision.id, operation });
    if (isFailure(error)) toast(error.msg, 'danger');
    else if (data?.already_settled) toast(t('review.settled'), 'info');
    else toast(t(`review.${operation}.done`));
  };
  const verdict = (operation: 'approve' | 'reject'): ReactNode => (
    <Button
      variant={operation === 'approve' ? 'primary' : 'secondary'}
      busy={isLoading && originalArgs?.operation === operation}
      onClick={() => void decide(operation)}
    >
      {t(`review.${operation}.action`)}
    </Button>
  );
  return (
    <>
      <h2 dir="auto">
        <Badge>{t(`review.type.${info.object_type}`)}</Badge>{' '}
        <Link to={subjectPath(permalink, info)}>{info.title}</Link>
      </h2>
      <Byline user={revision.user_info} did="suggested" at={revision.create_at} />
      {revision.reason && <p dir="auto">{revision.reason}</p>}
      <RevisionDiff before={before} after={after} />
      <Row>
        {verdict('approve')}
        {verdict('reject')}
        <ButtonLink variant="plain" to={linkTo({ page: String(page + 1) })}>
          {t('review.skip')}
        </ButtonLink>
      </Row>
    </>
  );
}

export function ReviewPage(): ReactNode {
  const t = useTranslate();
  const { path, query: search } = useAddress();
  const page = pageIn(search);
  const query = historyApi.useSuggestedEditsQuery({ page }, { refetchOnMountOrArgChange: true });
  usePage(t('review.title'));
  if (useMayReview() === false) return <ErrorPage status={403} />;

  return (
    <Columns sidebar={null}>
      <h1>{t('review.edits')}</h1>
      <Loaded query={query}>
        {({ count, list: [suggestion] }) =>
          suggestion ? (
            <>
              <Muted role="status">{t('review.position', { page, count })}</Muted>
              <SuggestionView key={suggestion.unreviewed_info.id} suggestion={suggestion} page={page} />
            </>
          ) : (
            <EmptyState
              icon={<ClipboardCheck size={40} strokeWidth={1.4} aria-hidden />}
              title={t('review.empty.title')}
              message={count > 0 ? t('review.empty.skipped', { count }) : t('review.empty.message')}
            >
              {count > 0 && <ButtonLink to={path}>{t('review.again')}</ButtonLink>}
            </EmptyState>
          )
        }
      </Loaded>
    </Columns>
  );
}
