import { useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { usePage } from '../runtime/use-page';
import { ErrorState, type ErrorProps } from './error-state';

export function ErrorPage(props: ErrorProps): ReactNode {
  usePage(useTranslate()(`errors.${props.status}.title`), { status: props.status });
  return <ErrorState {...props} />;
}
