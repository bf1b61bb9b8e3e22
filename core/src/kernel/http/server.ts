import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { SECOND } from '../clock';
import { messageOf, OperatorError } from '../errors';
import { MESSAGE_CLASSES } from './messages';

const SHUTDOWN_GRACE_MS = 10 * SECOND;

export interface HttpServer {
  /** Where a browser on this machine reaches it. */
  origin: string;
  /** Hands requests to this listener from now on. Until the first is given, they get a 503. */
  serve(listener: RequestListener): void;
  /** Takes no new connections, and waits for the requests in flight. */
  close(): Promise<void>;
}

const starting: RequestListener = (_request, response) => {
  response.writeHead(503, { 'Retry-After': '1', 'Content-Type': 'text/plain' }).end('Starting');
};

function explain(error: unknown, host: string, port: number): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE') return `Port ${port} on ${host} is already in use. Choose another with --port.`;
  return `Cannot listen on port ${port} of ${host}: ${messageOf(error)}`;
}

export async function listen(host: string, port: number): Promise<HttpServer> {
  let current = starting;
  const server = createServer(MESSAGE_CLASSES, (request, response) => current(request, response));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new OperatorError(explain(error, host, port));
  }

  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return {
    origin: `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`,
    serve(listener) {
      current = listener;
    },
    async close() {
      // A kept-alive connection only becomes idle once its request ends, so one sweep is not enough.
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
