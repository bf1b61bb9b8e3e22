import { useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { ErrorPage } from '../ui/error-page';

/** For a page that threw, or whose chunk has gone since an upgrade. A new document mends both. */
export function Crash(): ReactNode {
  return <ErrorPage status={500} message={useTranslate()('errors.crash')} onRetry={() => location.reload()} />;
}
