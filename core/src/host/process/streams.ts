import { randomInt } from 'node:crypto';

interface OpenStream {
  chunks: AsyncIterator<string>;
  /** Answers the `next` that is under way. */
  interrupt?: () => void;
}

/** The streams that a plugin's routes have begun. The host takes a chunk only when it has sent the one before. */
export class Streams {
  private readonly open = new Map<number, OpenStream>();

  get isIdle(): boolean {
    return this.open.size === 0;
  }

  /** If ids were counted, a stream from before a restart could go on with the chunks of someone else's. */
  add(chunks: AsyncIterable<string>): number {
    if (!(Symbol.asyncIterator in Object(chunks))) throw new Error('stream() takes what an async generator returns');
    const id = randomInt(2 ** 47);
    this.open.set(id, { chunks: chunks[Symbol.asyncIterator]() });
    return id;
  }

  async next(id: number): Promise<string | null> {
    const stream = this.open.get(id);
    if (!stream) throw new Error('Its process was restarted in the middle of a stream');
    const step = await new Promise<IteratorResult<string>>((resolve, reject) => {
      stream.interrupt = () => resolve({ done: true, value: null });
      stream.chunks.next().then(resolve, reject);
    });
    if (step.done) return this.cancel(id);
    if (typeof step.value !== 'string') throw new Error('A stream must yield strings');
    return step.value;
  }

  /** A generator that hangs would answer neither `next` nor `return`, so they are not waited for. */
  cancel(id: number): null {
    const stream = this.open.get(id);
    this.open.delete(id);
    stream?.interrupt?.();
    stream?.chunks.return?.()?.catch(console.error);
    return null;
  }
}
