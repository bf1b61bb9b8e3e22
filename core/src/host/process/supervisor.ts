import {
  adviceForError,
  HOOK_RESULTS,
  type HookInputs,
  type HookName,
  type HookResult,
  type RetryAdvice,
  ServiceError,
  type SettingValues,
} from '@askloom/sdk/contract';
import { MINUTE, SECOND } from '../../kernel/clock';
import { messageOf } from '../../kernel/errors';
import { violationOf } from '../../kernel/validation';
import { type Instance, noteChange } from '../instance';
import type { PluginFolder } from '../plugin-folder';
import { DeadlineError, MAX_MESSAGE_MB } from './channel';
import { PluginProcess, type Runtime } from './plugin-process';

/** Short where a member is waiting, long in the background. */
const DEADLINES_MS: Record<HookName, number> = {
  'render.parse': 3 * SECOND,
  'render.prepare': 3 * SECOND,
  'render.transform': 3 * SECOND,
  'search.query': 3 * SECOND,
  'search.rank': 3 * SECOND,
  'search.mark': 3 * SECOND,
  'editor.tools': 3 * SECOND,
  'captcha.create': 3 * SECOND,
  'captcha.verify': 8 * SECOND,
  'connector.authenticate': 8 * SECOND,
  'connector.providers': 3 * SECOND,
  'connector.begin': 8 * SECOND,
  'connector.finish': 20 * SECOND,
  'connector.profile': SECOND,
  'reviewer.review': 5 * SECOND,
  guard: 2 * SECOND,
  fields: 3 * SECOND,
  view: 2 * SECOND,
  command: 8 * SECOND,
  route: 8 * SECOND,
  'stream.next': 30 * SECOND,
  'stream.cancel': 3 * SECOND,
  'storage.put': 30 * SECOND,
  'storage.get': 30 * SECOND,
  'storage.delete': 30 * SECOND,
  'privacy.exportMember': 8 * SECOND,
  'privacy.eraseMember': 30 * SECOND,
  'privacy.mergeMember': 30 * SECOND,
  'privacy.erasePosts': 30 * SECOND,
  'privacy.eraseText': 8 * SECOND,
  'search.missing': 30 * SECOND,
  checkSettings: 3 * SECOND,
  onSettings: 30 * SECOND,
  onSchedule: 30 * SECOND,
  onEvents: 30 * SECOND,
  onJob: 30 * SECOND,
};

/** The site sanitises HTML in its own process, which takes time. A file comes in base64. */
const MAX_RESULT_MB: Partial<Record<HookName, number>> = {
  'render.parse': 4,
  'render.prepare': 4,
  'render.transform': 4,
  view: 1,
  'storage.get': MAX_MESSAGE_MB,
};
const USUAL_MAX_RESULT_MB = 16;

/** These are called for every post, search or request, so a plugin that has one never sleeps. */
const HOT_HOOKS: HookName[] = [
  'render.parse',
  'render.prepare',
  'render.transform',
  'search.query',
  'search.rank',
  'reviewer.review',
  'guard',
  'captcha.verify',
  'editor.tools',
  'connector.profile',
];

const FIRST_RESTART_MS = 100;
const LONGEST_RESTART_MS = 30 * SECOND;
const CRASHES_BEFORE_QUARANTINE = 5;
/** A process that has run this long is forgiven its earlier crashes. */
const STABLE_MS = MINUTE;
/** A process that lets this many deadlines pass without one answer in between counts as crashed. */
const SILENCES_BEFORE_RESTART = 3;

/** A call that a plugin did not answer properly. The host has logged it; the caller chooses the fallback. */
export class PluginFailure extends ServiceError {
  constructor(message: string, advice: RetryAdvice = { retry: true }) {
    super(message, advice);
  }
}

interface CallOptions<Name extends HookName> {
  /** Tells one route, say, from another in what the admin sees. */
  label?: string;
  deadlineMs?: number;
  /** Says what is wrong with a result of the right shape, if anything. */
  defectOf?: (result: HookResult<Name>) => string | undefined;
}

/** Keeps one plugin's server half running, or asleep while it has nothing to do, and stands between it and the core. */
export class Supervisor {
  readonly plugin: PluginFolder;
  /** The hooks that it offered when it last started. They stay while it is down, and fail. */
  hooks?: ReadonlySet<HookName>;
  /** It has been given up on, until it is enabled again or upgraded. */
  quarantined = false;
  private process?: PluginProcess;
  private ready = false;
  private stopped = false;
  private crashes = 0;
  private silences = 0;
  private restart?: NodeJS.Timeout;
  private bedtime?: NodeJS.Timeout;
  /** Counts calls, so that one which comes while it is being put to sleep is noticed. */
  private calls = 0;
  /** While it is asleep: the end of its last process. */
  private sleep?: Promise<void>;
  private waking?: Promise<void>;

  constructor(
    readonly instance: Instance,
    private readonly runtime: Runtime,
    /** Called when the plugin's hooks become known, and when it is quarantined. */
    private readonly onChange: () => void,
  ) {
    this.plugin = instance.plugin;
  }

  get down(): boolean {
    return this.plugin.serverFile !== undefined && !this.ready;
  }

  get isAsleep(): boolean {
    return this.sleep !== undefined;
  }

  /** Resolves after the first try, however it went. */
  async start(): Promise<void> {
    if (!this.plugin.serverFile) return;
    await this.startProcess(this.plugin.serverFile);
    if (this.ready) this.onChange();
  }

  async call<Name extends HookName>(
    hook: Name,
    input: HookInputs[Name],
    { label = hook, deadlineMs = DEADLINES_MS[hook], defectOf }: CallOptions<Name> = {},
  ): Promise<HookResult<Name>> {
    this.calls += 1;
    if (this.sleep) await this.wake();
    const { process } = this;
    const { monitor } = this.instance;
    if (!this.ready || !process) throw new PluginFailure(`${this.plugin.slug} is not running: ${monitor.lastError}`);

    const startedAt = performance.now();
    try {
      const result = await process.call(hook, input, {
        deadlineMs,
        maxResultMb: MAX_RESULT_MB[hook] ?? USUAL_MAX_RESULT_MB,
      });
      this.silences = 0;
      const violation = violationOf(HOOK_RESULTS[hook], result) ?? defectOf?.(result);
      if (violation) throw new Error(`It returned the wrong shape: ${violation}`);
      monitor.count(label, performance.now() - startedAt, false);
      return result;
    } catch (error) {
      // Work that began before the plugin was stopped can still reach it. The monitor is its successor's by now.
      if (this.stopped) throw new PluginFailure(`${this.plugin.slug} was stopped: ${messageOf(error)}`);
      monitor.count(label, performance.now() - startedAt, true);
      monitor.fail(`${label}: ${messageOf(error)}`, (error as Error).stack?.replace(messageOf(error), `${label}: $&`));
      if (error instanceof DeadlineError && (this.silences += 1) >= SILENCES_BEFORE_RESTART) process.kill(error);
      throw new PluginFailure(`${this.plugin.slug} failed: ${monitor.lastError}`, adviceForError(error));
    } finally {
      this.bedtime?.refresh();
    }
  }

  configure(settings: SettingValues): void {
    if (JSON.stringify(settings) === JSON.stringify(this.instance.settings)) return;
    this.instance.settings = settings;
    noteChange(this.instance);
    if (this.ready) this.instance.monitor.forgiveCalls();
    this.process?.configure();
    // A failure is on the plugin's page, and nobody is waiting for more.
    if (this.hooks?.has('onSettings')) this.call('onSettings', null).catch(() => undefined);
  }

  async idle(): Promise<void> {
    await this.waking;
    await this.process?.idle();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restart);
    clearTimeout(this.bedtime);
    // The calls that are waking it are under way, like any other.
    await (this.waking ?? this.sleep);
    await this.process?.stop();
  }

  kill(): void {
    void this.stop();
    this.process?.kill(new Error('The site is stopping'));
  }

  private async startProcess(file: string): Promise<void> {
    const { clock, config } = this.runtime.kernel;
    const startedAt = clock();
    const process = new PluginProcess(this.instance, this.runtime);
    this.process = process;
    void process.ended.then((reason) => this.process === process && this.recover(reason, clock() - startedAt));
    try {
      const hooks = await process.load(file);
      await process.start();
      this.hooks = new Set(hooks);
      this.ready = true;
      this.silences = 0;
    } catch (error) {
      const { stack } = error as Error;
      if (stack?.includes(file)) this.instance.monitor.say('error', stack);
      process.kill(error as Error);
      return void (await process.ended);
    }
    if (config.pluginIdleMs > 0 && !HOT_HOOKS.some((hook) => this.hooks?.has(hook)))
      this.bedtime = setTimeout(() => void this.sleepIfIdle(process), config.pluginIdleMs).unref();
  }

  private async sleepIfIdle(process: PluginProcess): Promise<void> {
    const { calls } = this;
    const isIdle = await process.hasNothingToDo();
    if (this.stopped || !this.ready || this.process !== process) return;
    if (!isIdle || calls !== this.calls) return void this.bedtime?.refresh();
    this.process = this.bedtime = undefined;
    this.crashes = 0;
    this.sleep = process.stop();
  }

  /** All who call it meanwhile wait for the same start. One that fails counts as a crash. */
  private wake(): Promise<void> | undefined {
    const { serverFile } = this.plugin;
    if (this.stopped || !serverFile) return this.waking;
    return (this.waking ??= Promise.resolve(this.sleep)
      .then(() => this.startProcess(serverFile))
      .finally(() => (this.sleep = this.waking = undefined)));
  }

  private recover(reason: Error, uptimeMs: number): void {
    const { monitor } = this.instance;
    this.ready = false;
    clearTimeout(this.bedtime);
    this.bedtime = undefined;
    if (this.stopped) return;
    monitor.fail(reason.message);
    this.crashes = uptimeMs > STABLE_MS ? 1 : this.crashes + 1;

    // A site cannot do without its bundled plugins, so those are never given up on.
    if (this.crashes >= CRASHES_BEFORE_QUARANTINE && this.plugin.source !== 'bundled') {
      this.quarantined = true;
      monitor.fail(`It kept failing, and stays down until it is restarted or upgraded: ${reason.message}`);
      return this.onChange();
    }
    this.restart = setTimeout(
      () => void this.start(),
      Math.min(FIRST_RESTART_MS * 2 ** (this.crashes - 1), LONGEST_RESTART_MS),
    );
  }
}
