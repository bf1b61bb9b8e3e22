import type { Envelope, FieldError } from '@askloom/sdk/contract';
import type { Response } from 'express';
import { isOutage, isUnwritable } from '../database';
import { Refusal } from '../errors';
import type { Translate } from '../languages';
import type { Log } from '../log';
import { Piece, sendPieces } from './compression';

export function success(data: unknown, t: Translate): Envelope {
  return { code: 200, reason: 'base.success', msg: t('base.success'), data: data ?? null };
}

function refusalOf(fault: unknown): Refusal {
  if (isUnwritable(fault)) return new Refusal('base.database_error', { message: { key: 'base.cannot_store' } });
  return new Refusal(isOutage(fault) ? 'base.database_error' : 'base.unknown');
}

/** A fault goes to the log in full, and to the caller only as the fact that it happened. */
export function failure(error: unknown, t: Translate, log: Log): Envelope {
  if (!(error instanceof Refusal)) {
    log.error({ err: error }, 'A request failed');
    return failure(refusalOf(error), t, log);
  }
  const fields = error.problems.map(({ field, key, values }): FieldError => ({
    error_field: field,
    error_msg: t(key, values),
  }));
  return {
    code: error.status,
    reason: error.reason,
    msg: t(error.text.key, error.text.values),
    data: fields.length > 0 ? fields : error.data,
  };
}

/** In seconds, if the refusal says when to try again. */
export function retryAfterOf({ code, data }: Envelope): number | undefined {
  return code >= 429 ? (data as { retry_after?: number } | null)?.retry_after : undefined;
}

export function sendEnvelope(response: Response, envelope: Envelope): void {
  const wait = retryAfterOf(envelope);
  if (wait) response.set('Retry-After', String(wait));
  // HTTP requires this of a 401. Clients such as MCP's go by it, and browsers do not prompt for this scheme.
  if (envelope.code === 401)
    response.set(
      'WWW-Authenticate',
      `Bearer realm="Askloom"${response.req.headers.authorization ? ', error="invalid_token"' : ''}`,
    );
  sendJson(response, envelope.code, new Piece(JSON.stringify(envelope)));
}

export function sendJson(response: Response, status: number, body: Piece): void {
  sendPieces(response, status, { 'Content-Type': 'application/json; charset=utf-8', 'Cache-Control': 'no-store' }, [
    body,
  ]);
}
