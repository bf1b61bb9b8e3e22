import { HOOK_RESULTS, type HookInputs, type HookName, type HookResult } from '@askloom/sdk/contract';
import { MINUTE, SECOND } from '../kernel/clock';
import { messageOf } from '../kernel/errors';
import type { Kernel } from '../kernel/kernel';
import type { Log } from '../kernel/log';
import { violationOf } from '../kernel/validation';
import type { PluginFolder } from './plugin-folder';
import { PluginProcess } from './plugin-process';
import type { StartInput } from './runner';
import type { Services } from './services';

const START_DEADLINE_MS = 10 * SECOND;

/** Short where a member is waiting, long in the background. */
const DEADLINES_MS: Record<HookName, number> = {
  'render.parse': 3 * SECOND,
  'render.transform': 3 * SECOND,
  'search.query': 3 * SECOND,
  'connector.authenticate': 8 * SECOND,
  onEvents: 30 * SECOND,
  onJob: 30 * SECOND,
};

const FIRST_RESTART_MS = 100;
const LONGEST_RESTART_MS = 30 * SECOND;
const CRASHES_BEFORE_QUARANTINE = 5;
/** A process that has run this long is forgiven its earlier crashes. */
const STABLE_MS = MINUTE;

/** A call that a plugin did not answer properly. The host has logged it; the caller chooses the fallback. */
export class PluginFailure extends Error {}

export interface SupervisorOptions {
  kernel: Kernel;
  services: Services;
  runnerFile: string;
  /** Called when the plugin's hooks become known or change. */
  onChange: () => void;
}

/** Keeps one plugin's server half running, and stands between it and the core. */
export class Supervisor {
  /** The hooks that it offered when it last started. They stay while it is down, and fail. */
  hooks?: ReadonlySet<HookName>;
  lastError = '';
  private readonly log: Log;
  private process?: PluginProcess;
  private ready = false;
  private stopped = false;
  private crashes = 0;
  private restart?: NodeJS.Timeout;

  constructor(
    readonly plugin: PluginFolder,
    private readonly options: SupervisorOptions,
  ) {
    this.log = options.kernel.log.child({ plugin: plugin.slug });
  }

  get failing(): boolean {
    return this.plugin.serverFile !== undefined && !this.ready;
  }

  /** Resolves after the first try, however it went. */
  async start(): Promise<void> {
    const { kernel, services, runnerFile, onChange } = this.options;
    const file = this.plugin.serverFile;
    if (!file) return;

    const startedAt = kernel.clock();
    const process = new PluginProcess(runnerFile, this.log, (name, input) => services.serve(this.plugin, name, input));
    this.process = process;
    void process.ended.then((reason) => this.recover(reason, kernel.clock() - startedAt));
    try {
      const input: StartInput = { file, dialect: kernel.db.dialect };
      this.hooks = new Set((await process.call('start', input, START_DEADLINE_MS)) as HookName[]);
      this.ready = true;
    } catch (error) {
      process.kill(error as Error);
      await process.ended;
    }
    if (this.ready) onChange();
  }

  async call<Name extends HookName>(hook: Name, input: HookInputs[Name]): Promise<HookResult<Name>> {
    if (!this.ready || !this.process) throw new PluginFailure(`${this.plugin.slug} is not running: ${this.lastError}`);
    try {
      const result = await this.process.call(hook, input, DEADLINES_MS[hook]);
      const violation = violationOf(HOOK_RESULTS[hook], result);
      if (violation) throw new Error(`${hook} returned the wrong shape: ${violation}`);
      return result;
    } catch (err) {
      this.lastError = messageOf(err);
      this.log.warn({ err, hook }, 'A plugin call failed');
      throw new PluginFailure(`${this.plugin.slug} failed: ${this.lastError}`);
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restart);
    await this.process?.stop();
  }

  private recover(reason: Error, uptimeMs: number): void {
    this.ready = false;
    if (this.stopped) return;
    this.lastError = reason.message;
    this.crashes = uptimeMs > STABLE_MS ? 1 : this.crashes + 1;

    // A site cannot do without its bundled plugins, so those are never given up on.
    if (this.crashes >= CRASHES_BEFORE_QUARANTINE && !this.plugin.bundled) {
      this.log.error({ err: reason }, 'A plugin keeps failing, and stays down until it is disabled and enabled again');
      return;
    }
    const delayMs = Math.min(FIRST_RESTART_MS * 2 ** (this.crashes - 1), LONGEST_RESTART_MS);
    this.log.warn({ err: reason, delayMs }, 'A plugin stopped, and will be restarted');
    this.restart = setTimeout(() => void this.start(), delayMs);
  }
}
