import type { PluginActivity } from '@askloom/sdk/contract';
import { MINUTE, SECOND, unixSeconds, type Clock } from '../kernel/clock';
import type { Log } from '../kernel/log';

const KEPT = 200;
const LONGEST_LINE = 2000;
const LINES_PER_SECOND = 200;
/** A plugin that has passed a limit counts as failing for this long, whatever else succeeds meanwhile. */
const LIMIT_REMEMBERED_MS = 10 * MINUTE;

type Level = 'debug' | 'info' | 'warn' | 'error';

function keep<Item>(items: Item[], item: Item): void {
  if (items.push(item) > KEPT) items.shift();
}

/** What the admin sees of one plugin on this node. It outlives the plugin's processes and versions. */
export class Monitor {
  lastError = '';
  /** The calls whose latest try failed. */
  private readonly failingCalls = new Set<string>();
  private limitPassedAt = -Infinity;
  private calls = 0;
  private failures = 0;
  private readonly durations: number[] = [];
  private readonly lines: PluginActivity['log'] = [];
  private second = { start: 0, lines: 0 };

  constructor(
    private readonly log: Log,
    private readonly clock: Clock,
  ) {}

  get hasFailingCalls(): boolean {
    return this.failingCalls.size > 0 || this.clock() - this.limitPassedAt < LIMIT_REMEMBERED_MS;
  }

  /** A plugin that prints in a loop fills neither the disk nor the memory. */
  say(level: Level, text: string): void {
    const now = this.clock();
    if (now - this.second.start > SECOND) this.second = { start: now, lines: 0 };
    if ((this.second.lines += 1) > LINES_PER_SECOND) return;

    const message = text.slice(0, LONGEST_LINE);
    this.log[level](message);
    keep(this.lines, { at: unixSeconds(now), level, message });
  }

  fail(message: string, stack?: string): void {
    this.lastError = message.slice(0, LONGEST_LINE);
    this.say('error', stack?.includes(message) ? stack : message);
  }

  passLimit(message: string): void {
    this.limitPassedAt = this.clock();
    if (message !== this.lastError) this.fail(message);
  }

  /** Holds until the plugin is restarted, since no later call shows that its interface works. */
  failInterface(message: string): void {
    this.failingCalls.add('interface');
    if (message !== this.lastError) this.fail(message);
  }

  /** For a problem that no call shows. It holds until the same topic is reported without one. */
  report(topic: string, problem: string): void {
    const name = `report on ${topic}`;
    if (!problem) return void this.failingCalls.delete(name);
    if (!this.failingCalls.has(name)) this.fail(problem);
    this.failingCalls.add(name);
  }

  count(call: string, ms: number, failed: boolean): void {
    this.calls += 1;
    this.failures += Number(failed);
    keep(this.durations, ms);
    if (failed) this.failingCalls.add(call);
    else this.failingCalls.delete(call);
  }

  /** New settings or quotas may have cured its calls, though not its interface. */
  forgiveCalls(): void {
    if (!this.failingCalls.has('interface')) this.forgive();
  }

  /** For a fresh start: another version, or the same one enabled again. */
  forgive(): void {
    this.lastError = '';
    this.failingCalls.clear();
    this.limitPassedAt = -Infinity;
  }

  activity(): Omit<PluginActivity, 'asleep' | 'waiting_erasures'> {
    const sorted = this.durations.toSorted((a, b) => a - b);
    const at = (share: number): number => Math.round(10 * (sorted[Math.floor(share * sorted.length)] ?? 0)) / 10;
    return { calls: this.calls, failures: this.failures, median_ms: at(0.5), p95_ms: at(0.95), log: this.lines };
  }
}
