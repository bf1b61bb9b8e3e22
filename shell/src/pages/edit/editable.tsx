import { parseId } from '@askloom/sdk/contract';
import { isFailure } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { ErrorPage } from '../../ui/error-page';
import { Loaded } from '../../ui/loaded';
import { editApi } from './edit-api';

/** Shows an edit page only to someone who could save it, and tells anyone else why not. */
export function Editable({ id, type, children }: { id: string; type: string; children: ReactNode }): ReactNode {
  const isNamed = parseId(id)?.type === type;
  const query = editApi.useEditableQuery({ id }, { skip: !isNamed, refetchOnMountOrArgChange: true });
  const failure = isFailure(query.error) && !query.isFetching ? query.error : undefined;
  if (!isNamed || failure?.reason.endsWith('.not_found')) return <ErrorPage status={404} />;
  if (failure?.code === 400 || failure?.code === 403) return <ErrorPage status={403} message={failure.msg} />;
  return <Loaded query={{ ...query, error: failure }}>{() => children}</Loaded>;
}
