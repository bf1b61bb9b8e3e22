import { Muted, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

/** The licence of an imported post, and the way to its original. */
export function Credit({
  post: { licence, source_url: original },
}: {
  post: { licence?: string; source_url?: string };
}): ReactNode {
  const t = useTranslate();
  if (!licence) return null;
  const version = /^CC BY-SA (\d\.\d)$/.exec(licence)?.[1];
  return (
    <Muted data-credit>
      {version ? (
        <a href={`https://creativecommons.org/licenses/by-sa/${version}/`} rel="license noopener">
          {licence}
        </a>
      ) : (
        licence
      )}
      {original && (
        <>
          {' · '}
          <a href={original} rel="noopener">
            {t('post.original')}
          </a>
        </>
      )}
    </Muted>
  );
}
