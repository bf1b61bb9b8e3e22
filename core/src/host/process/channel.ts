import type { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { adviceForError, type RetryAdvice, ServiceError } from '@askloom/sdk/contract';
import { LimitError, messageOf } from '../../kernel/errors';
import { currentVia, runVia } from '../../kernel/via';
import { encode, readMessages } from './pipe';

/** The most that a plugin may send at once: room for the largest attachment, in base64. */
export const MAX_MESSAGE_MB = 32;

interface Request {
  id: number;
  method: string;
  input: unknown;
  maxResultMb?: number;
  via?: string[];
}

interface Failure {
  id: number;
  error: string;
  stack?: string;
  isLimit: boolean;
  advice?: RetryAdvice;
}

type Message = Request | { id: number; result: unknown } | Failure;

export interface CallLimits {
  deadlineMs?: number;
  maxResultMb?: number;
}

interface Pending {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
  deadline?: NodeJS.Timeout;
}

const LONGEST_ERROR = 10_000;

export class DeadlineError extends Error {}

/**
 * Requests and replies in both directions between the host and a plugin's process. What a plugin sends is measured
 * twice: in its own process, which fails only that call, and by the host, which does not depend on that.
 */
export class Channel {
  private readonly pending = new Map<number, Pending>();
  private nextId = 1;
  private closedBy?: Error;
  private drained?: Promise<void>;
  private readonly maxSentMb: number;

  constructor(
    private readonly side: 'host' | 'plugin',
    private readonly stream: Duplex,
    private readonly answer: (method: string, input: unknown, bytes: number) => unknown,
  ) {
    this.maxSentMb = side === 'plugin' ? MAX_MESSAGE_MB : Infinity;
    readMessages(stream, side === 'host' ? MAX_MESSAGE_MB : Infinity, (message, bytes) =>
      this.receive(message as Message, bytes),
    );
  }

  get isIdle(): boolean {
    return this.pending.size === 0;
  }

  request(method: string, input: unknown, { deadlineMs, maxResultMb }: CallLimits = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.closedBy) throw this.closedBy;
      const id = this.nextId++;
      this.send({ id, method, input, maxResultMb, via: currentVia() });
      const expire = (): void =>
        this.take(id)?.reject(new DeadlineError(`It gave no answer within ${(deadlineMs ?? 0) / 1000} s`));
      this.pending.set(id, { resolve, reject, deadline: deadlineMs ? setTimeout(expire, deadlineMs) : undefined });
    });
  }

  /** Resolves when the other side has taken all that has been sent, with any reply that is just about to be. */
  async untilRead(): Promise<void> {
    await nextTurn();
    if (this.stream.writableNeedDrain) await (this.drained ??= this.nextDrain());
    if (this.stream.destroyed) throw new Error('The process has gone');
  }

  /** Fails the open requests, and every later one. */
  close(reason: Error): void {
    this.closedBy ??= reason;
    for (const id of this.pending.keys()) this.take(id)?.reject(this.closedBy);
  }

  private receive(message: Message, bytes: number): void {
    if ('method' in message) {
      void runVia(message.via, () => this.reply(message, bytes));
    } else if ('error' in message) {
      this.take(message.id)?.reject(Object.assign(this.errorFor(message), { stack: message.stack }));
    } else {
      this.take(message.id)?.resolve(message.result);
    }
  }

  private errorFor({ error, isLimit, advice }: Failure): Error {
    if (this.side === 'plugin') return new Error(error);
    if (isLimit) return new LimitError(error);
    return new ServiceError(error, { retry: advice?.retry !== false, afterSeconds: Number(advice?.afterSeconds) || 0 });
  }

  private async reply({ id, method, input, maxResultMb }: Request, bytes: number): Promise<void> {
    try {
      this.send({ id, result: (await this.answer(method, input, bytes)) ?? null }, maxResultMb);
    } catch (error) {
      // A limit's stack is the host's own code, which tells a plugin's author nothing.
      const isLimit = error instanceof LimitError;
      const stack = error instanceof Error && !isLimit ? error.stack?.slice(0, LONGEST_ERROR) : undefined;
      this.send({ id, error: messageOf(error).slice(0, LONGEST_ERROR), stack, isLimit, advice: adviceForError(error) });
    }
  }

  /** A message that cannot be sent needs no handling of its own: the exit that caused it fails the call. */
  private send(message: Message, maxMegabytes = this.maxSentMb): void {
    const { stream } = this;
    if (!stream.writable) return;
    const frame = encode(message, maxMegabytes);
    // Messages that are sent together cost one system call, and wake the other process once.
    if (stream.writableCorked === 0) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    stream.write(frame);
    // A plugin may get stuck right after it has asked for something, such as a line in the log.
    if (this.side === 'plugin' && 'method' in message) stream.uncork();
  }

  private nextDrain(): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        this.stream.off('drain', done).off('close', done);
        this.drained = undefined;
        resolve();
      };
      this.stream.on('drain', done).on('close', done);
    });
  }

  private take(id: number): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    clearTimeout(pending?.deadline);
    return pending;
  }
}
