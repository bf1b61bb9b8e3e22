import { isFailure } from '@askloom/sdk/ui';

/** For the read of a page's subject. A name that the call refuses is a page that does not exist. */
export function orNotFound<Query extends { error?: unknown }>(query: Query): Query {
  const { error } = query;
  return isFailure(error) && error.code === 400 ? { ...query, error: { ...error, code: 404 } } : query;
}
