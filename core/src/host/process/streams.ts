/** The streams that a plugin's routes have begun. The host takes a chunk only when it has sent the one before. */
export class Streams {
  private readonly open = new Map<number, AsyncIterator<string>>();
  private lastId = 0;

  get isIdle(): boolean {
    return this.open.size === 0;
  }

  add(chunks: AsyncIterable<string>): number {
    this.open.set((this.lastId += 1), chunks[Symbol.asyncIterator]());
    return this.lastId;
  }

  async next(id: number): Promise<string | null> {
    const chunks = this.open.get(id);
    if (!chunks) throw new Error('Its process was restarted in the middle of a stream');
    const step = await chunks.next();
    if (step.done) return this.cancel(id);
    if (typeof step.value !== 'string') throw new Error('A stream must yield strings');
    return step.value;
  }

  /** A generator that hangs would never answer `return`, so that is not waited for. */
  cancel(id: number): null {
    this.open.get(id)?.return?.()?.catch(console.error);
    this.open.delete(id);
    return null;
  }
}
