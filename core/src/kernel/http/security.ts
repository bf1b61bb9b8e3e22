import { randomBytes } from 'node:crypto';
import type { RequestHandler, Response } from 'express';
import helmet from 'helmet';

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

/** Sends a document under the policy for pages. Posts may show images from anywhere; all else only from `origins`. */
export function sendDocument(
  response: Response,
  status: number,
  html: string,
  nonce: string,
  origins: string[] = [],
): void {
  const sources = ["'self'", ...origins].join(' ');
  const policy = [
    `default-src ${sources}`,
    `script-src ${sources} 'nonce-${nonce}'`,
    `style-src ${sources} 'nonce-${nonce}'`,
    "img-src 'self' data: http: https:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ];
  response.status(status).type('html');
  response.set({ 'Content-Security-Policy': policy.join('; '), 'Cache-Control': 'no-cache' }).send(html);
}
