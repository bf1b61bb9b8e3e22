// What the shell does about each kind of failed call.
import type { Envelope } from '@askloom/sdk/contract';
import { isFailure } from '@askloom/sdk/ui';
import { isIgnoredPath, PATHS } from './paths';

export type Reaction =
  | { kind: 'toast' | 'dialog' | 'confirm' }
  | { kind: 'log-in' }
  | { kind: 'go'; to: string; replace: boolean }
  /** The caller shows it: under a form's fields, as an alert, or as an error page in place of what it read. */
  | { kind: 'leave' };

const PAGES_BY_TYPE: Record<string, Reaction | undefined> = {
  url_expired: { kind: 'go', to: PATHS.activationFailed, replace: true },
  inactive: { kind: 'go', to: PATHS.inactive, replace: false },
  suspended: { kind: 'go', to: PATHS.suspended, replace: true },
};

const BY_ERROR_TYPE: Record<string, Reaction | undefined> = {
  toast: { kind: 'toast' },
  modal: { kind: 'confirm' },
  alert: { kind: 'leave' },
};

export interface FailedCall {
  call: string;
  /** The page on show, without the base path. */
  path: string;
}

/** The post that an earlier try made, if that is why this one was refused. */
export function repeatedIdOf(error: unknown): string | undefined {
  const isRepeat = isFailure(error) && error.reason === 'base.duplicate_request_error';
  return isRepeat ? (error.data as { object_id: string } | null)?.object_id : undefined;
}

export function reactionTo(failure: Envelope, { call, path }: FailedCall): Reaction {
  const { code, data } = failure;
  const { err_type: errorType = '', type = '' } = (data ?? {}) as { err_type?: string; type?: string };
  const isRead = call.startsWith('GET ');

  if (repeatedIdOf(failure) || failure.reason === 'error.space.widens') return { kind: 'leave' };
  if (code === 400)
    return BY_ERROR_TYPE[errorType] ?? { kind: Array.isArray(data) && data.length > 0 ? 'leave' : 'dialog' };
  if (code === 401) return { kind: 'log-in' };
  const page = code === 403 && PAGES_BY_TYPE[type];
  if (page) return page;
  if (isIgnoredPath(path)) return { kind: 'leave' };
  if (code === 403)
    return call.includes(' admin/') ? { kind: 'go', to: PATHS.forbidden, replace: true } : { kind: 'toast' };

  // A write never leads to the 50X page, which would take the member away from what they typed.
  return { kind: isRead ? 'leave' : 'toast' };
}
