import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Request, RequestHandler, Response } from 'express';

const ENCODINGS = [
  ['br', '.br'],
  ['gzip', '.gz'],
] as const;

/** For what is made in memory, and asked for by a hash. A stale hash gets the present content, but not to keep. */
export function cacheControlFor(isCurrent: boolean): string {
  return isCurrent ? 'public, max-age=31536000, immutable' : 'no-store';
}

/** Sends a file whose address carries a hash of its content: as the build compressed it, where it did. */
export function sendImmutable(request: Request, response: Response, root: string, name: string): void {
  const [encoding, ending = ''] =
    ENCODINGS.find(([one, end]) => request.acceptsEncodings(one) && existsSync(path.join(root, name + end))) ?? [];
  const headers = encoding && { 'Content-Encoding': encoding };
  if (encoding) response.type(path.extname(name));
  response.vary('Accept-Encoding').sendFile(name + ending, { root, immutable: true, maxAge: '1y', headers });
}

export function immutableFiles(root: string): RequestHandler {
  return (request, response) => sendImmutable(request, response, root, request.path.slice(1) || '.');
}
