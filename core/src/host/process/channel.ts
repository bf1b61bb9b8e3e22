import { messageOf } from '../../kernel/errors';

type Message =
  | { id: number; method: string; input: unknown }
  | { id: number; result: unknown }
  | { id: number; error: string; stack?: string };

interface Pending {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
  deadline?: NodeJS.Timeout;
}

export class DeadlineError extends Error {}

/** Requests and replies in both directions between the host and a plugin's process. */
export class Channel {
  private readonly pending = new Map<number, Pending>();
  private nextId = 1;
  private closedBy?: Error;

  constructor(
    private readonly send: (message: Message) => void,
    private readonly answer: (method: string, input: unknown) => unknown,
  ) {}

  request(method: string, input: unknown, deadlineMs?: number): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.closedBy) throw this.closedBy;
      const id = this.nextId++;
      this.send({ id, method, input });
      const expire = (): void =>
        this.take(id)?.reject(new DeadlineError(`It gave no answer within ${(deadlineMs ?? 0) / 1000} s`));
      this.pending.set(id, { resolve, reject, deadline: deadlineMs ? setTimeout(expire, deadlineMs) : undefined });
    });
  }

  /** A plugin can send anything down its process's channel. What is not a message is ignored. */
  receive(received: unknown): void {
    if (typeof received !== 'object' || received === null || !('id' in received)) return;
    const message = received as Message;
    if ('method' in message) {
      void this.reply(message.id, message.method, message.input);
    } else if ('error' in message) {
      this.take(message.id)?.reject(Object.assign(new Error(message.error), { stack: message.stack }));
    } else {
      this.take(message.id)?.resolve(message.result);
    }
  }

  /** Fails the open requests, and every later one. */
  close(reason: Error): void {
    this.closedBy ??= reason;
    for (const id of this.pending.keys()) this.take(id)?.reject(this.closedBy);
  }

  private async reply(id: number, method: string, input: unknown): Promise<void> {
    try {
      this.send({ id, result: (await this.answer(method, input)) ?? null });
    } catch (error) {
      this.send({ id, error: messageOf(error), stack: error instanceof Error ? error.stack : undefined });
    }
  }

  private take(id: number): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    clearTimeout(pending?.deadline);
    return pending;
  }
}
