import type { Envelope, FieldError } from '../contract';

/** A call that did not succeed. `code` is 0 when no reply came. */
export interface Failure extends Envelope {
  /** The shell has already told the user, so the caller need not. */
  shown?: boolean;
}

export interface CallOptions {
  /** Leaves a failure wholly to the caller. */
  quiet?: boolean;
}

export function isFailure(error: unknown): error is Failure {
  return typeof error === 'object' && error !== null && 'code' in error && 'reason' in error;
}

export function fieldErrorsOf({ data }: Failure): FieldError[] {
  return Array.isArray(data) ? (data as FieldError[]) : [];
}
