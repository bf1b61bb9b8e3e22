// Express gives each request and response its own prototype as they arrive, which makes V8 take the slow way with both
// from then on, and leaves garbage that only a full collection frees. These are made with that prototype already.
import { IncomingMessage, ServerResponse } from 'node:http';
import type { Express } from 'express';

class SiteRequest extends IncomingMessage {}
class SiteResponse extends ServerResponse<SiteRequest> {}

/** For `createServer`. */
export const MESSAGE_CLASSES = { IncomingMessage: SiteRequest, ServerResponse: SiteResponse as typeof ServerResponse };

/** A process serves one app at a time: the wizard, and then the site. */
export function adoptMessages(app: Express): void {
  app.request = Object.setPrototypeOf(SiteRequest.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(SiteResponse.prototype, app.response) as Express['response'];
}
