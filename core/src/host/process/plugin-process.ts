import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import type { HookName } from '@askloom/sdk/contract';
import { SECOND } from '../../kernel/clock';
import type { Kernel } from '../../kernel/kernel';
import { heapRoom } from '../../kernel/pace';
import type { Instance } from '../instance';
import { ServiceClient } from '../service-client';
import type { Services } from '../services';
import { type CallLimits, Channel, DeadlineError } from './channel';
import { guestWriter } from './guest-writer';
import { PIPE_FD } from './pipe';
import type { LoadInput } from './runner';
import { watchdog } from './watchdog';

const HEAP_LIMIT_MB = 256;
/** All but the first trade a little speed for memory, of which each plugin takes its share. */
const nodeFlags = (): string[] => [
  `--max-old-space-size=${HEAP_LIMIT_MB}`,
  `--max-semi-space-size=${heapRoom.youngFactor}`,
  `--heap-growing-percent=${heapRoom.growingPercent}`,
  '--v8-pool-size=1',
];
const START_LIMITS: CallLimits = { deadlineMs: 8 * SECOND };
const PING_LIMITS: CallLimits = { deadlineMs: SECOND };
const STOP_GRACE_MS = SECOND;
/** How long to wait after an exit for the last of its output, which may say why. */
const LAST_WORDS_MS = 200;

/** What it takes to run a plugin. */
export interface Runtime {
  kernel: Kernel;
  services: Services;
  runnerFile: string;
}

/** One run of a plugin's server half, from its start to its exit. */
export class PluginProcess {
  /** Resolves, with the reason, when the process has gone. */
  readonly ended: Promise<Error>;
  private readonly child: ChildProcess;
  private readonly pipe: Duplex;
  private readonly channel: Channel;
  private readonly calls = new Set<Promise<unknown>>();
  private killedFor?: Error;
  private lastWords = '';

  constructor(
    private readonly instance: Instance,
    private readonly runtime: Runtime,
  ) {
    this.child = spawn(process.execPath, [...nodeFlags(), runtime.runnerFile], {
      // glibc would give each thread a heap of its own.
      env: { MALLOC_ARENA_MAX: '1' },
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    });
    const { pid } = this.child;
    const unwatch =
      pid && watchdog?.watch(pid, () => this.kill(new Error('Its process ended with SIGKILL: out of memory')));
    if (unwatch) this.child.once('exit', unwatch);
    this.pipe = this.child.stdio[PIPE_FD] as Duplex;
    // A system error only means that the process has gone, and its exit says more.
    this.pipe.on('error', (error) => 'syscall' in error || this.kill(error));

    this.channel = new Channel('host', this.pipe, (name, input, bytes) => client.serve(name, input, bytes));
    const { separate } = runtime.kernel.db.driver;
    const connections =
      separate.file === undefined ? separate.connect() : guestWriter(separate, this.channel, (why) => this.kill(why));
    const client: ServiceClient = new ServiceClient(runtime.services, instance, connections, () =>
      this.channel.untilRead(),
    );

    this.child.stdout?.setEncoding('utf8').on('data', (text: string) => instance.monitor.say('info', text.trimEnd()));
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      instance.monitor.say('warn', text.trimEnd());
      this.lastWords = /out of memory|^\w*Error\b.{0,300}/m.exec(text)?.[0] ?? this.lastWords;
    });
    this.ended = this.whyItEnded().then(async (reason) => {
      this.channel.close(reason);
      this.pipe.destroy();
      await client.close().catch((err: unknown) => runtime.kernel.log.error({ err }, 'Cannot close a connection'));
      return reason;
    });
  }

  /** Loads the server half, and returns the hooks that it has. */
  async load(file: string): Promise<HookName[]> {
    const { plugin, settings } = this.instance;
    const { dialect, separate } = this.runtime.kernel.db.driver;
    // A test moves `Date.now`, and not the constructor.
    const clockOffsetMs = this.runtime.kernel.clock() - new Date().getTime();
    const input: LoadInput = {
      file,
      manifest: plugin.manifest,
      settings,
      dialect,
      databaseFile: separate.file,
      clockOffsetMs,
    };
    return (await this.call('load', input, START_LIMITS)) as HookName[];
  }

  async start(): Promise<void> {
    await this.call('start', null, START_LIMITS);
  }

  /** Messages keep their order, so every later call sees the instance's present settings. */
  configure(): void {
    this.channel.request('configure', this.instance.settings).catch(() => undefined);
  }

  async call(method: string, input: unknown, limits: CallLimits): Promise<unknown> {
    const call = this.channel.request(method, input, limits);
    this.calls.add(call);
    try {
      return await call;
    } catch (error) {
      // One slow call leaves the others alone. A process that cannot even answer a ping is stuck.
      if (error instanceof DeadlineError) this.channel.request('ping', null, PING_LIMITS).catch(() => this.kill(error));
      throw error;
    } finally {
      this.calls.delete(call);
    }
  }

  /** Whether it has nothing under way, for the host or of its own. */
  async hasNothingToDo(): Promise<boolean> {
    const isIdle = await this.channel.request('isIdle', null, PING_LIMITS).catch(() => false);
    return isIdle === true && this.calls.size === 0;
  }

  /** Resolves when the calls that are under way have ended. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.calls);
  }

  kill(reason: Error): void {
    this.killedFor ??= reason;
    this.child.kill('SIGKILL');
  }

  /** Lets the calls in flight finish first. */
  async stop(): Promise<void> {
    await this.idle();
    this.pipe.end();
    const deadline = setTimeout(() => this.kill(new Error('It did not exit when asked')), STOP_GRACE_MS);
    await this.ended;
    clearTimeout(deadline);
  }

  private async whyItEnded(): Promise<Error> {
    const { child } = this;
    const failure = await new Promise<Error | undefined>((resolve) =>
      child.on('error', resolve).once('exit', () => resolve(undefined)),
    );
    if (child.stderr?.readable)
      await Promise.race([once(child.stderr, 'close'), delay(LAST_WORDS_MS, undefined, { ref: false })]);
    const ending = `Its process ended with ${child.signalCode ?? `code ${child.exitCode}`}`;
    return failure ?? this.killedFor ?? new Error([ending, this.lastWords].filter(Boolean).join(': '));
  }
}
