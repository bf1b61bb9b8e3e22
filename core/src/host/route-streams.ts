import type { Response } from 'express';
import { MINUTE, SECOND } from '../kernel/clock';
import { Refusal } from '../kernel/errors';
import { Busy } from '../kernel/work-queue';
import type { Supervisor } from './process/supervisor';
import { type StreamHead, writeHead } from './route-replies';

const MAX_PER_PLUGIN = 200;
const MAX_PER_CALLER = 10;
const MAX_MINUTES = 10;
const MAX_MEGABYTES = 100;
/** How long a client may take to read one chunk. */
const STALLED_MS = 30 * SECOND;

export interface RouteStream {
  supervisor: Supervisor;
  route: string;
  head: StreamHead;
  /** A member's id, or a visitor's IP address. */
  caller: number | string;
}

/** Resolves when the system has taken the chunk, which it does no faster than the client reads. */
function write(response: Response, chunk: string, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const stalled = setTimeout(() => response.destroy(), STALLED_MS);
    const done = (): void => {
      clearTimeout(stalled);
      signal.removeEventListener('abort', done);
      resolve();
    };
    signal.addEventListener('abort', done);
    response.write(chunk, done);
  });
}

/** Says whether the stream came to its own end. */
async function pump(
  { supervisor, route, head }: RouteStream,
  response: Response,
  signal: AbortSignal,
): Promise<boolean> {
  const label = `The stream of ${route}`;
  for (let bytes = 0; !signal.aborted;) {
    // The supervisor has put a failure on the plugin's page.
    const chunk = await supervisor.call('stream.next', head.id, { label }).catch(() => undefined);
    if (chunk === undefined || signal.aborted) return false;
    if (chunk === null) return true;
    bytes += Buffer.byteLength(chunk);
    if (bytes > MAX_MEGABYTES * 2 ** 20) {
      supervisor.instance.monitor.passLimit(`${label} was longer than ${MAX_MEGABYTES} MB`);
      return false;
    }
    await write(response, chunk, signal);
  }
  return false;
}

function cancel({ supervisor, head }: RouteStream): void {
  supervisor.call('stream.cancel', head.id).catch(() => undefined);
}

/** The streamed replies that this node is sending. One that does not reach its end is cut off, so that its client can tell. */
export class RouteStreams {
  private readonly open = new Map<RouteStream, AbortController>();
  private readonly retired = new WeakSet<Supervisor>();
  private isClosed = false;

  /** Resolves when the stream is over, however it went. */
  async send(stream: RouteStream, response: Response): Promise<void> {
    const { socket, method } = response.req;
    const refusal = this.refusalOf(stream);
    if (refusal || method === 'HEAD' || socket.destroyed) {
      cancel(stream);
      if (refusal) throw refusal;
      return void writeHead(response, stream.head).end();
    }

    const controller = new AbortController();
    const abort = (): void => controller.abort();
    controller.signal.addEventListener('abort', () => {
      this.open.delete(stream);
      response.destroy();
      cancel(stream);
    });
    const deadline = setTimeout(() => {
      stream.supervisor.instance.monitor.passLimit(
        `The stream of ${stream.route} lasted more than ${MAX_MINUTES} minutes`,
      );
      abort();
    }, MAX_MINUTES * MINUTE);
    socket.once('close', abort);
    this.open.set(stream, controller);

    try {
      // Without this header, nginx would hold chunks back until it has a buffer full.
      writeHead(response, stream.head).setHeader('X-Accel-Buffering', 'no').flushHeaders();
      if (await pump(stream, response, controller.signal)) response.end();
    } finally {
      if (!response.writableEnded) abort();
      clearTimeout(deadline);
      socket.off('close', abort);
      this.open.delete(stream);
    }
  }

  /** So that nothing waits for this process's streams. */
  breakOff(supervisor: Supervisor): void {
    for (const [stream, controller] of this.open) if (stream.supervisor === supervisor) controller.abort();
  }

  /** The same, and for those that its calls in flight may yet begin. */
  retire(supervisor: Supervisor): void {
    this.retired.add(supervisor);
    this.breakOff(supervisor);
  }

  /** For a shutdown, before it waits for the requests in flight. */
  close(): void {
    this.isClosed = true;
    for (const controller of this.open.values()) controller.abort();
  }

  private refusalOf({ supervisor, caller }: RouteStream): Refusal | undefined {
    if (this.isClosed || this.retired.has(supervisor)) return new Refusal('error.plugin.unavailable');
    const others = [...this.open.keys()].filter((other) => other.supervisor === supervisor);
    const own = others.filter((other) => other.caller === caller);
    // Visitors get half of the places, so that they cannot keep members out.
    const most = typeof caller === 'number' ? MAX_PER_PLUGIN : MAX_PER_PLUGIN / 2;
    return others.length >= most || own.length >= MAX_PER_CALLER ? new Busy() : undefined;
  }
}
