import type { Reply } from '@askloom/sdk/contract';
import { Alert, Link, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { withExact } from './rewrite';
import { useQueryParts } from './use-query-parts';

/** Says which words were searched for in place of those that were typed. */
export function Corrections({ q, corrections }: { q: string } & Pick<Reply<'GET search'>, 'corrections'>): ReactNode {
  const t = useTranslate();
  const { pathOf } = useQueryParts(q);
  if (corrections.length === 0) return null;
  return (
    <Alert>
      {corrections.map(({ typed, word }) => (
        <p key={typed}>
          {t('search.corrected', { typed, word })}{' '}
          <Link to={pathOf(withExact(q, typed))} rel="nofollow">
            {t('search.exactly', { typed })}
          </Link>
        </p>
      ))}
    </Alert>
  );
}
