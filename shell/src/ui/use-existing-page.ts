import { useAddress, useNavigate, useQueryLink } from '@askloom/sdk/ui';
import { useEffect } from 'react';
import { pageIn } from './query-values';

/** Leads from a page past the end of a list to its last one. `count` is undefined while the list loads. */
export function useExistingPage(count: number | undefined, size: number): void {
  const page = pageIn(useAddress().query);
  const navigate = useNavigate();
  const linkTo = useQueryLink();

  const last = count === undefined ? page : Math.max(1, Math.ceil(count / size));
  const instead = page > last ? linkTo({ page: last > 1 ? String(last) : undefined }) : undefined;
  useEffect(() => void (instead && navigate(instead, { replace: true })), [instead, navigate]);
}
