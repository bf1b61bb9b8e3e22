import { randomUUID } from 'node:crypto';
import type { RequestHandler, Response } from 'express';
import helmet from 'helmet';
import { type Piece, sendPieces } from './compression';

/** The headers of every reply. HSTS belongs to whoever terminates TLS, who knows what else shares the host. */
export const securityHeaders: RequestHandler = helmet({
  contentSecurityPolicy: { useDefaults: false, directives: { defaultSrc: "'none'", frameAncestors: "'none'" } },
  strictTransportSecurity: false,
  referrerPolicy: { policy: 'same-origin' },
  // Browsers complain about these two on plain HTTP, which is how many intranet sites run.
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

/** UUIDs come from a pool of random bytes, which costs far less than drawing a few each time. */
export function newNonce(): string {
  return randomUUID();
}

/** What a page may do beyond using the site's own files. */
export interface PolicyAdditions {
  origins: string[];
  /** Of the attributes, such as `onclick`, that may run. */
  handlerHashes?: string[];
  styleAttributes?: boolean;
  /** The admin's scripts run here. Widgets add styles and fonts of their own, without a nonce. */
  widgets?: boolean;
}

/** Sends a document under the policy for pages. Posts may show images from anywhere; all else only from `origins`. */
export function sendDocument(
  response: Response,
  status: number,
  pieces: Piece[],
  nonce: string,
  { origins, handlerHashes = [], styleAttributes, widgets }: PolicyAdditions = { origins: [] },
): void {
  const sources = ["'self'", ...origins].join(' ');
  const policy = [
    `default-src ${sources}`,
    `script-src ${sources} 'nonce-${nonce}'`,
    `style-src ${sources} ${widgets ? "'unsafe-inline'" : `'nonce-${nonce}'`}`,
    `font-src ${sources} data:`,
    "img-src 'self' data: http: https:",
    "object-src 'none'",
    "base-uri 'none'",
    `form-action ${sources}`,
    "frame-ancestors 'self'",
  ];
  if (handlerHashes.length > 0)
    policy.push(`script-src-attr 'unsafe-hashes' ${handlerHashes.map((hash) => `'sha256-${hash}'`).join(' ')}`);
  if (styleAttributes) policy.push("style-src-attr 'unsafe-inline'");
  if (!response.hasHeader('Cache-Control')) response.setHeader('Cache-Control', 'no-cache');
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': policy.join('; '),
  };
  sendPieces(response, status, headers, pieces);
}
