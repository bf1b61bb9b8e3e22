import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import type { Database } from '../database';
import { Refusal } from '../errors';
import type { Environment } from '../kernel';
import type { Log } from '../log';
import { offerLanguages } from './accept-language';
import { callerOf } from './api';
import { failure, sendEnvelope } from './envelope';
import { adoptMessages } from './messages';
import { securityHeaders } from './security';

/** Leaves the query out, since the links in mails carry their codes there. */
function logRequests(log: Log): RequestHandler {
  return ({ method, path }, response, next) => {
    const started = performance.now();
    response.once('finish', () => {
      log.debug({ method, path, status: response.statusCode, ms: Math.round(performance.now() - started) }, 'Request');
    });
    next();
  };
}

/** What the site and the wizard share around their own routes. */
export function createExpressApp({ config, log, languages }: Environment, routes: RequestHandler[]): Express {
  const app = express();
  adoptMessages(app);
  offerLanguages(app, languages);
  app.disable('x-powered-by').disable('etag').set('trust proxy', config.trustProxy);
  if (log.isLevelEnabled('debug')) app.use(logRequests(log));

  const answerFailure: ErrorRequestHandler = (error, request, response, next) => {
    if (response.headersSent) return next(error);
    // Express marks the requests that it cannot make sense of, such as a path with a broken escape.
    const { status = 500 } = error as { status?: number };
    const isForeign = !(error instanceof Refusal) && status < 500;
    const cause: unknown = isForeign
      ? new Refusal(status === 404 ? 'base.not_found' : 'base.request_format_error')
      : error;
    sendEnvelope(response, failure(cause, languages.translator(callerOf(request).language), log));
  };
  const notFound: RequestHandler = (_request, _response, next) => next(new Refusal('base.not_found'));

  return app.use(securityHeaders, ...routes, notFound, answerFailure);
}

export const answerHealthy: RequestHandler = (_request, response) => {
  response.type('text').send('OK');
};

export function catchUpOnWrites({ driver }: Database): RequestHandler {
  return (_request, _response, next) => void driver.catchUp?.().then(() => next());
}
