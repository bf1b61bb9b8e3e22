import { Alert, Button, fieldErrorsOf, isFailure, Row, Skeleton, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../runtime/paths';
import { useAppSelector } from '../runtime/store';
import { Redirect } from '../runtime/route';
import { ErrorPage } from './error-page';

export interface Read {
  currentData?: unknown;
  error?: unknown;
  isFetching: boolean;
  refetch: () => unknown;
}

type DataOf<Query extends Read> = Exclude<Query['currentData'], undefined>;

interface LoadedProps<Query extends Read> {
  query: Query;
  /** It is one part of a page, so a failure shows as an alert rather than as an error page. */
  part?: boolean;
  children: (data: DataOf<Query>) => ReactNode;
}

/** Gives a read its states: loading, failed and full. What is on show stays while it is read again. */
export function Loaded<Query extends Read>({ query, part, children }: LoadedProps<Query>): ReactNode {
  const t = useTranslate();
  const { token, ready } = useAppSelector(({ session }) => session);
  const mayLogIn = useUser() === null && token !== '' && !ready;
  const { currentData: data, error, refetch } = query;
  const failure = isFailure(error) ? error : undefined;
  const retry = (): void => void refetch();

  if (failure?.code === 404 && !part) return mayLogIn ? <Skeleton /> : <ErrorPage status={404} />;
  if (data !== undefined) return children(data as DataOf<Query>);
  if (failure?.code === 401 && ready && !token) return <Redirect to={PATHS.login} />;
  if (!failure || failure.code === 401) return <Skeleton />;
  // An address can outlast the field that it filters by.
  if (fieldErrorsOf(failure)[0]?.error_field === 'field') return <ErrorPage status={404} message={failure.msg} />;
  if (!part)
    return failure.code === 403 ? (
      <ErrorPage status={403} />
    ) : (
      <ErrorPage status={500} message={failure.msg} onRetry={retry} />
    );
  return (
    <Alert tone="danger">
      <Row $spread>
        {failure.msg}
        <Button onClick={retry} busy={query.isFetching}>
          {t('errors.retry')}
        </Button>
      </Row>
    </Alert>
  );
}
