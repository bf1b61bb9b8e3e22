import { setTimeout as delay } from 'node:timers/promises';

/** Waits briefly for a service that a reply can do without, and not at all while it is late or failing. */
export class Patience {
  private isTrusted = true;
  private underWay = 0;

  constructor(private readonly waitMs: number) {}

  /**
   * Its answer, if that comes in time. While it is not waited for, it is still asked, one question at a time, and an
   * answer in time ends that. An empty one does not, since it may be how the service says that it is still down.
   */
  async ask<Item>(question: () => Promise<Item[]>): Promise<Item[]> {
    if (this.isTrusted) return this.timed(question);
    if (this.underWay === 0) void this.timed(question);
    return [];
  }

  private async timed<Item>(question: () => Promise<Item[]>): Promise<Item[]> {
    this.underWay += 1;
    const asked = question()
      .catch(() => undefined)
      .finally(() => (this.underWay -= 1));
    const answer = await Promise.race([asked, delay(this.waitMs, undefined, { ref: false })]);
    if (answer?.length !== 0) this.isTrusted = answer !== undefined;
    return answer ?? [];
  }
}
