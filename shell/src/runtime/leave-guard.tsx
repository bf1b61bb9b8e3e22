import { useNotices, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useBlocker } from 'react-router-dom';
import { isIgnoredPath, PATHS } from './paths';

/** The router takes one blocker, and a page may have several forms. Only effects touch this, so the server never does. */
export const unsavedForms = new Set<symbol>();

/** The site itself leads here when a login ends, and staying would not help. */
const isForced = (path: string): boolean => isIgnoredPath(path) || path === PATHS.suspended || path === PATHS.inactive;

export function LeaveGuard(): ReactNode {
  const t = useTranslate();
  const { ask } = useNotices();
  const blocker = useBlocker(
    ({ currentLocation: from, nextLocation: to }) =>
      unsavedForms.size > 0 && from.pathname !== to.pathname && !isForced(to.pathname),
  );
  const decide = useEffectEvent(async () => {
    const leaves = await ask({ title: t('leave.title'), message: t('leave.message'), action: t('leave.action') });
    (leaves ? blocker.proceed : blocker.reset)?.();
  });
  useEffect(() => void (blocker.state === 'blocked' && decide()), [blocker.state]);
  return null;
}
