import { isDeepStrictEqual } from 'node:util';
import type { GuardPolicy, InstalledPlugin, PluginQuotas, SiteEvent } from '@askloom/sdk/contract';
import pLimit from 'p-limit';
import { AsyncSeriesHook } from 'tapable';
import type { Reader, Tx } from '../kernel/database';
import { messageOf } from '../kernel/errors';
import type { Caller } from '../kernel/http';
import type { Kernel } from '../kernel/kernel';
import { Archives } from './archives/archives';
import { attach, detach, hasWorkWaiting } from './background';
import { provideCollectionWrites } from './data/collection-writes';
import { provideCollectionReads } from './data/collections';
import { readTotals } from './data/totals';
import { FieldRegistry } from './fields/registry';
import { guardPolicyOf, writeGuardPolicy } from './guard-policy';
import { buildHooks, type Hooks } from './hooks';
import type { Instance } from './instance';
import { provideJobs } from './job-service';
import { prepareData } from './lifecycle/staging';
import { Monitor } from './monitor';
import type { PluginFolder } from './plugin-folder';
import { provideSql } from './plugin-sql';
import type { Runtime } from './process/plugin-process';
import { Supervisor } from './process/supervisor';
import { Providers } from './providers';
import { quotasOf, type Usage, writeQuotas } from './quotas';
import { ensureRecord, readRecords, TOPIC, writeEnabled, writeOrder, type PluginRecord } from './records';
import { RouteStreams } from './route-streams';
import { Services } from './services';
import { readSettings } from './settings/store';
import { WaitingJobs } from './waiting-jobs';

interface HostOptions {
  /** The plugins that come from folders rather than from archives. */
  folders: PluginFolder[];
  runnerFile: string;
  /** Starts no plugin: for commands that only manage them. */
  passive?: boolean;
}

interface Entry extends Instance {
  record: PluginRecord;
  previous?: PluginFolder;
  /** It should be running on this node. */
  wanted: boolean;
}

export type PluginState = Entry & { enabled: boolean; status: InstalledPlugin['status'] };

/** Keeps the running plugins in step with what the database says. */
export class PluginHost implements Runtime {
  /** Replaced whole on every change. Whoever needs several hooks to agree reads this once. */
  hooks: Hooks = buildHooks([]);
  /** Called after `hooks` has been replaced. */
  readonly swapped = new AsyncSeriesHook<[]>();
  /** The host knows nothing of spaces, so the site replaces these two before it starts any plugin. */
  hasRestrictedContent = (): Promise<boolean> => Promise.resolve(true);
  openEventsAmong: (events: SiteEvent[]) => Promise<SiteEvent[]> = () => Promise.resolve([]);
  /** Whom each request that a plugin is answering is from, by the handle that the plugin was given. */
  readonly callers = new Map<string, Caller>();
  readonly streams = new RouteStreams();
  readonly providers = new Providers();
  readonly fields = new FieldRegistry();
  readonly services: Services;
  readonly archives: Archives;
  readonly runnerFile: string;
  /** Installs, rollbacks and removals go one at a time. */
  readonly inTurn = pLimit(1);
  private readonly holds = new Map<string, Promise<unknown>>();
  private entries: Entry[] = [];
  private running: Supervisor[] = [];
  private readonly retiring = new Map<Supervisor, Promise<void>>();
  private readonly monitors = new Map<string, Monitor>();
  private readonly waitingJobs: WaitingJobs;
  private stopped = false;

  constructor(
    readonly kernel: Kernel,
    readonly options: HostOptions,
  ) {
    this.runnerFile = options.runnerFile;
    this.archives = new Archives(kernel);
    this.services = new Services(kernel);
    this.waitingJobs = new WaitingJobs(kernel.db);
    provideCollectionReads(this.services, kernel.db);
    provideCollectionWrites(this.services, this.waitingJobs);
    provideJobs(this.services, kernel, this.waitingJobs);
    provideSql(this);
    this.swapped.tapPromise('providers', () => this.providers.refresh(this.running));
    this.swapped.tapPromise('fields', () => this.fields.refresh(this.running));
    this.swapped.tap('cache', () => kernel.db.cache.invalidate());
  }

  /** Resolves when every enabled plugin has started, or failed to. */
  async start(): Promise<void> {
    await this.kernel.db.write(async (tx) => {
      for (const plugin of this.options.folders) await ensureRecord(tx, plugin);
    });
    await this.kernel.changes.follow(TOPIC, () => this.reconcile());
  }

  async stop(): Promise<void> {
    this.stopped = true;
    for (const supervisor of this.running) this.retire(supervisor);
    await Promise.all(this.retiring.values());
  }

  /** Ends every plugin's process now, for a shutdown that has waited long enough. Their jobs will run again. */
  kill(): void {
    for (const supervisor of [...this.running, ...this.retiring.keys()]) supervisor.kill();
  }

  /** Every installed plugin, in the admin's order. */
  states(): PluginState[] {
    return this.entries.map((entry) => this.stateFor(entry));
  }

  stateOf(slug: string): PluginState | undefined {
    return this.states().find(({ plugin }) => plugin.slug === slug);
  }

  /** The plugins whose browser halves and settings are in use. */
  active(): PluginState[] {
    return this.entries.filter(({ record, wanted }) => record.enabled && wanted).map((entry) => this.stateFor(entry));
  }

  supervisorOf(slug: string): Supervisor | undefined {
    return this.running.find(({ plugin }) => plugin.slug === slug);
  }

  /** Whether a search by words has yet to hear of what has happened, or to finish its jobs. */
  isSearchBehind(): Promise<boolean> {
    const plugins = this.hooks.searchByWords.map(({ plugin }) => plugin);
    return hasWorkWaiting(this.kernel, plugins);
  }

  monitorOf(slug: string): Monitor {
    const monitor = this.monitors.get(slug) ?? new Monitor(this.kernel.log.child({ plugin: slug }), this.kernel.clock);
    this.monitors.set(slug, monitor);
    return monitor;
  }

  /** Makes a plugin's routes wait while `work` replaces its data, so that no request writes to what is left behind. */
  async holding(slug: string, work: () => Promise<void>): Promise<void> {
    const supervisor = this.supervisorOf(slug);
    if (supervisor) this.streams.breakOff(supervisor);
    const done = Promise.resolve(supervisor?.idle()).then(work);
    this.holds.set(
      slug,
      done.catch(() => undefined),
    );
    await done.finally(() => this.holds.delete(slug));
  }

  async whenFree(slug: string): Promise<void> {
    await this.holds.get(slug);
  }

  /** The enabled plugins as a transaction sees them, which may be ahead of the running ones. */
  async enabledIn(db: Reader): Promise<PluginFolder[]> {
    const enabled = (await readRecords(db)).filter((record) => record.enabled).map(({ slug }) => slug);
    return this.entries.map(({ plugin }) => plugin).filter(({ slug }) => enabled.includes(slug));
  }

  /** Like every change, it takes effect in this process before the write returns. */
  async setEnabled(tx: Tx, plugin: PluginFolder, enabled: boolean): Promise<void> {
    await writeEnabled(
      tx,
      this.entries.map((entry) => entry.plugin),
      plugin,
      enabled,
    );
    await this.kernel.changes.announce(tx, TOPIC);
  }

  async setOrder(tx: Tx, slugs: string[]): Promise<void> {
    await writeOrder(tx, slugs);
    await this.kernel.changes.announce(tx, TOPIC);
  }

  async setQuotas(tx: Tx, slug: string, quotas: PluginQuotas): Promise<void> {
    await writeQuotas(tx, slug, quotas);
    await this.kernel.changes.announce(tx, TOPIC);
  }

  async setGuardPolicy(tx: Tx, slug: string, policy: GuardPolicy): Promise<void> {
    await writeGuardPolicy(tx, slug, policy);
    await this.kernel.changes.announce(tx, TOPIC);
  }

  async usageOf({ record }: PluginState): Promise<Usage> {
    const { documents, bytes } = await readTotals(this.kernel.db, record);
    const waiting = await this.waitingJobs.count(record.slug);
    return { documents, jobs: waiting.jobs, bytes: bytes + waiting.bytes };
  }

  private stateFor(entry: Entry): PluginState {
    return { enabled: entry.record.enabled, status: this.statusOf(entry), ...entry };
  }

  private statusOf({ plugin, record, wanted, monitor }: Entry): PluginState['status'] {
    if (plugin.outdated) return 'outdated';
    if (!wanted) return 'inactive';
    if ((this.supervisorOf(plugin.slug)?.down ?? true) || monitor.hasFailingCalls) return 'failing';
    return record.enabled ? 'active' : 'standby';
  }

  private async entryFor(record: PluginRecord): Promise<Entry[]> {
    const { config, db } = this.kernel;
    const { slug, archive, previousArchive, generation } = record;
    const monitor = this.monitorOf(slug);
    const unpacked = (sha256: string): Promise<PluginFolder | undefined> =>
      this.archives
        .folderOf(sha256)
        .catch((error: unknown) => void monitor.fail(`It cannot be unpacked: ${messageOf(error)}`));

    const plugin =
      this.options.folders.find((folder) => folder.slug === slug) ?? (archive && (await unpacked(archive)));
    if (!plugin) return [];
    const mayRun = !plugin.outdated && !this.options.passive && (plugin.source === 'bundled' || !config.safeMode);
    const wanted = mayRun && (record.enabled || plugin.manifest.bundled?.standby === true);
    const previous = plugin.source === 'archive' && previousArchive ? await unpacked(previousArchive) : undefined;
    return [
      {
        plugin,
        record,
        generation,
        monitor,
        wanted,
        previous,
        settings: await readSettings(db, { plugin, generation }),
      },
    ];
  }

  private rebuildHooks(): void {
    this.hooks = buildHooks(
      this.running,
      new Map(this.entries.map((entry) => [entry.plugin.slug, guardPolicyOf(entry)])),
    );
  }

  private applyLanguages(): void {
    const { languages } = this.kernel;
    languages.setPluginFiles(this.active().map(({ plugin }) => plugin.languages));
    for (const { plugin } of this.entries) plugin.texts.setTranslations(languages.translationsOf(plugin.slug));
  }

  private async reconcile(): Promise<void> {
    const records = await readRecords(this.kernel.db);
    const entries: Entry[] = [];
    for (const record of records) entries.push(...(await this.entryFor(record)));

    const before = this.running;
    const after = (
      await Promise.all(entries.filter(({ wanted }) => wanted).map((entry) => this.supervise(entry)))
    ).flat();

    // The new set goes in before anything stops, so no request meets a tap whose process has gone.
    this.entries = entries;
    this.running = after;
    this.rebuildHooks();
    this.applyLanguages();
    for (const supervisor of before) if (!after.includes(supervisor)) this.retire(supervisor);
    if (this.stopped) return after.forEach((supervisor) => this.retire(supervisor));

    await Promise.all(
      after
        .filter((supervisor) => !before.includes(supervisor))
        .map((joined) => attach(this.kernel, joined, this.openEventsAmong)),
    );
    await this.swapped.promise();
    await this.archives.sweep(new Set(records.flatMap(({ archive, previousArchive }) => [archive, previousArchive])));
  }

  /** The supervisor that the entry already has, or a new one. None, if its data cannot be brought up to date. */
  private async supervise(entry: Entry): Promise<Supervisor[]> {
    const { plugin, monitor } = entry;
    const current = this.supervisorOf(plugin.slug);
    const before = this.entries.find((known) => known.plugin === plugin && known.wanted);
    // What failed to migrate is not tried at every change either, but only when it is enabled again.
    if (before?.generation === entry.generation && before.record.starts === entry.record.starts) {
      current?.configure(entry.settings);
      if (current?.down === false && !isDeepStrictEqual(quotasOf(before.record), quotasOf(entry.record)))
        monitor.forgiveCalls();
      return current ? [current] : [];
    }

    monitor.forgive();
    try {
      entry.record = await prepareData(this, plugin, entry.record, monitor);
      entry.generation = entry.record.generation;
      entry.settings = await readSettings(this.kernel.db, entry);
    } catch (error) {
      monitor.fail(`Its data could not be migrated, and is unchanged. ${messageOf(error)}`);
      return [];
    }

    const supervisor: Supervisor = new Supervisor(
      { plugin, monitor, generation: entry.generation, settings: entry.settings },
      this,
      () => {
        if (this.stopped || !this.running.includes(supervisor)) return;
        this.rebuildHooks();
        this.swapped
          .promise()
          .catch((err: unknown) => this.kernel.log.error({ err }, 'Cannot take up a changed plugin'));
      },
    );
    await supervisor.start();
    return [supervisor];
  }

  /** Its calls in flight may take a while to end, and nobody but a shutdown waits for that. */
  private retire(supervisor: Supervisor): void {
    detach(this.kernel, supervisor.plugin);
    this.streams.retire(supervisor);
    const stopped = supervisor.stop().finally(() => this.retiring.delete(supervisor));
    this.retiring.set(supervisor, stopped);
  }
}
