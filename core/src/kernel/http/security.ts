import { randomBytes } from 'node:crypto';
import type { RequestHandler, Response } from 'express';
import helmet from 'helmet';
import { makeRoomFor } from './unsent';

/** The headers of every reply. HSTS belongs to whoever terminates TLS, who knows what else shares the host. */
export const securityHeaders: RequestHandler = helmet({
  contentSecurityPolicy: { useDefaults: false, directives: { defaultSrc: "'none'", frameAncestors: "'none'" } },
  strictTransportSecurity: false,
  referrerPolicy: { policy: 'same-origin' },
  // Browsers complain about these two on plain HTTP, which is how many intranet sites run.
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

export function newNonce(): string {
  return randomBytes(16).toString('base64');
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

/** Sends the parts of a document, without joining them, under the policy for pages. Posts may show images from anywhere; all else only from `origins`. */
export function sendDocument(
  response: Response,
  status: number,
  parts: (string | Buffer)[],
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
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Length': parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0),
    'Cache-Control': 'no-cache',
  };
  makeRoomFor(response, headers['Content-Length']);
  response.writeHead(status, { ...headers, 'Content-Security-Policy': policy.join('; ') }).cork();
  for (const part of parts) response.write(part);
  response.end();
}
