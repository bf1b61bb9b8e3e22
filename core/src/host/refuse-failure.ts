import { Refusal } from '../kernel/errors';
import type { Viewer } from '../kernel/http';
import { PluginFailure } from './process/supervisor';

/** Refuses a request whose plugin has failed, and throws any other error as it is. An admin is also told the cause. */
export function refuseFailure(error: unknown, viewer?: Viewer): never {
  if (!(error instanceof PluginFailure)) throw error;
  const message =
    viewer?.role === 'admin' ? { key: 'error.plugin.failed', values: { error: error.message } } : undefined;
  throw new Refusal('error.plugin.unavailable', { message });
}
