// A reply stays in memory until its client has read it.
import type { Response } from 'express';
import { SECOND } from '../clock';
import { Busy } from '../work-queue';

const STALLED_MS = 30 * SECOND;
/** The system's own buffers take a smaller reply at once. */
const LARGE_BYTES = 2 ** 19;
const MAX_UNSENT_BYTES = 128 * 2 ** 20;

/** A process serves one site. */
const unsent = { withToken: 0, without: 0 };

/** Resolves when the reply has left, or the client has. One that stops reading is disconnected. */
export function untilSent(response: Response): Promise<void> {
  const { socket } = response.req;
  return new Promise((resolve) => {
    if (socket.destroyed) return resolve();
    // A pipelined reply gets no `close` from a client that hangs up.
    const finish = (): void => {
      socket.off('close', finish);
      resolve();
    };
    response.once('close', finish);
    socket.once('close', finish).setTimeout(STALLED_MS);
  });
}

/** Call this before sending. It throws `Busy` if too many large replies are unread, but never once a write is done. */
export function makeRoomFor(response: Response, bytes: number): void {
  if (bytes < LARGE_BYTES) return;
  const { method, headers } = response.req;
  const share = headers.authorization ? 'withToken' : 'without';
  if (method === 'GET' && unsent[share] >= MAX_UNSENT_BYTES) throw new Busy();
  unsent[share] += bytes;
  void untilSent(response).then(() => (unsent[share] -= bytes));
}
