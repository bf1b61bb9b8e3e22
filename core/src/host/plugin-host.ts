import type { InstalledPlugin } from '@askloom/sdk/contract';
import { AsyncSeriesHook } from 'tapable';
import type { Reader, Tx } from '../kernel/database';
import type { Kernel } from '../kernel/kernel';
import { readEnabled, writeEnabled } from './enablement';
import { buildHooks, type Hooks } from './hooks';
import type { PluginFolder } from './plugin-folder';
import { jobQueueOf, Services } from './services';
import { Supervisor } from './supervisor';

const TOPIC = 'plugins';

export interface PluginState {
  plugin: PluginFolder;
  enabled: boolean;
  status: InstalledPlugin['status'];
  lastError: string;
}

/** Keeps the running plugins in step with the ones that the database says are enabled. */
export class PluginHost {
  /** Replaced whole on every change. Whoever needs several hooks to agree reads this once. */
  hooks: Hooks = buildHooks([]);
  /** Called after `hooks` has been replaced. */
  readonly swapped = new AsyncSeriesHook<[]>();
  readonly services: Services;
  private enabled: PluginFolder[] = [];
  private running: Supervisor[] = [];
  private stopped = false;

  constructor(
    private readonly kernel: Kernel,
    readonly installed: PluginFolder[],
    private readonly runnerFile: string,
  ) {
    this.services = new Services(kernel);
  }

  /** Resolves when every enabled plugin has started, or failed to. */
  start(): Promise<void> {
    return this.kernel.changes.follow(TOPIC, () => this.reconcile());
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(this.running.map((supervisor) => this.retire(supervisor)));
  }

  states(): PluginState[] {
    return this.installed.map((plugin) => {
      const supervisor = this.running.find((candidate) => candidate.plugin === plugin);
      const enabled = this.enabled.includes(plugin);
      return { plugin, enabled, status: statusOf(plugin, enabled, supervisor), lastError: supervisor?.lastError ?? '' };
    });
  }

  /** The enabled plugins as a transaction sees them, which may be ahead of the running ones. */
  enabledIn(db: Reader): Promise<PluginFolder[]> {
    return readEnabled(db, this.installed);
  }

  /** Takes effect in this process before the write returns. */
  async setEnabled(tx: Tx, plugin: PluginFolder, enabled: boolean): Promise<void> {
    await tx.lockName(TOPIC);
    await writeEnabled(tx, this.installed, plugin, enabled);
    await this.kernel.changes.announce(tx, TOPIC);
  }

  private async reconcile(): Promise<void> {
    const enabled = await this.enabledIn(this.kernel.db);
    const wanted = this.installed.filter(
      (plugin) => !plugin.outdated && (enabled.includes(plugin) || plugin.manifest.bundled?.standby),
    );
    const before = this.running;
    const after = await Promise.all(
      wanted.map(async (plugin) => before.find((supervisor) => supervisor.plugin === plugin) ?? this.launch(plugin)),
    );
    const left = before.filter((supervisor) => !after.includes(supervisor));

    // The new set goes in before anything stops, so no request meets a tap whose process has gone.
    this.enabled = enabled;
    this.running = after;
    if (left.length > 0 || after.length !== before.length) await this.swap();
    await Promise.all((this.stopped ? [...left, ...after] : left).map((supervisor) => this.retire(supervisor)));
  }

  private async swap(): Promise<void> {
    this.hooks = buildHooks(this.running);
    if (!this.stopped) await this.swapped.promise();
  }

  private async launch(plugin: PluginFolder): Promise<Supervisor> {
    const { kernel, services, runnerFile } = this;
    const onChange = (): void => {
      if (!this.running.includes(supervisor)) return;
      this.swap().catch((err: unknown) => kernel.log.error({ err }, 'Cannot take up a restarted plugin'));
    };
    const supervisor = new Supervisor(plugin, { kernel, services, runnerFile, onChange });
    await supervisor.start();

    // Whatever arrives while the plugin is down waits in its queues.
    if (plugin.serverFile) {
      const { slug, manifest } = plugin;
      kernel.outbox.subscribe(`plugin:${slug}`, manifest.events ?? [], (events) => supervisor.call('onEvents', events));
      kernel.jobs.handle(jobQueueOf(slug), (payload) => supervisor.call('onJob', payload));
    }
    return supervisor;
  }

  private retire(supervisor: Supervisor): Promise<void> {
    const { slug } = supervisor.plugin;
    this.kernel.outbox.unsubscribe(`plugin:${slug}`);
    this.kernel.jobs.release(jobQueueOf(slug));
    return supervisor.stop();
  }
}

function statusOf(plugin: PluginFolder, enabled: boolean, supervisor?: Supervisor): PluginState['status'] {
  if (plugin.outdated) return 'outdated';
  if (!supervisor) return 'inactive';
  if (supervisor.failing) return 'failing';
  return enabled ? 'active' : 'standby';
}
