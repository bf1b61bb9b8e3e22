import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import {
  ROLE_IDS,
  type Grants,
  type InstalledPlugin,
  type Role,
  type SettingValues,
  type SiteInput,
} from '../contract';
import { CallFailed, Client } from './client';
import { freePort, runAskloom, spawnAskloom, type Outcome, type Running } from './command';
import { createTestDatabase, type TestDatabase } from './database';
import { eventually } from './eventually';

/** The first admin of every installed test site. Every member has the same password. */
export const ADMIN = { name: 'admin', email: 'admin@example.org', password: 'correct horse' };

export interface SiteOptions {
  /** Such as `/qa`. */
  basePath?: string;
  /** Folders of built plugins, which start out disabled. */
  plugins?: string[];
  /** Rate limits are off unless this has `RATE_LIMITS: 'on'`. */
  env?: NodeJS.ProcessEnv;
  /** A free one by default. */
  port?: number;
  /** Gets the site's log as it is written. */
  onLog?: (text: string) => void;
  /** Answers for the wizard, or false to stop there and leave the site uninstalled. */
  install?: Partial<SiteInput> | false;
}

interface StartOptions {
  /** Moves the site's clock forward, for whatever expires. */
  clockOffsetMs?: number;
  safeMode?: boolean;
}

export type TestMember = Client & { id: string; username: string; email: string };

/** A real site in a process of its own, with its plugins' processes, an empty database and a temporary data folder. */
export class TestSite {
  readonly url: string;
  readonly visitor: Client;
  private running?: Running;
  private firstAdmin?: TestMember;
  private members = 0;

  constructor(
    readonly port: number,
    readonly dataDir: string,
    readonly database: TestDatabase,
    private readonly options: SiteOptions,
  ) {
    this.url = `http://127.0.0.1:${port}${options.basePath ?? ''}`;
    this.visitor = new Client(this.url);
  }

  get admin(): TestMember {
    if (!this.firstAdmin) throw new Error('The harness did not install this site, so it has no admin');
    return this.firstAdmin;
  }

  /** What the site's process has printed so far. */
  get output(): Outcome {
    if (!this.running) throw new Error('The site has not been started');
    return this.running.outcome;
  }

  get pid(): number | undefined {
    return this.running?.child.pid;
  }

  async start({ clockOffsetMs = 0, safeMode = false }: StartOptions = {}): Promise<void> {
    const shift = `const{now}=Date;Date.now=()=>now()+${clockOffsetMs}`;
    const env: NodeJS.ProcessEnv = { RATE_LIMITS: 'off', ...this.options.env };
    if (clockOffsetMs)
      env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ''} --import=data:text/javascript,${encodeURIComponent(shift)}`;
    const running = spawnAskloom(
      ['start', '--port', String(this.port), ...(safeMode ? ['--safe-mode'] : []), ...this.commonArguments()],
      env,
    );
    this.running = running;
    if (this.options.onLog) running.child.stderr?.on('data', this.options.onLog);

    const hasEnded = (): boolean => running.child.exitCode !== null;
    await eventually(() => {
      if (!hasEnded() && !running.outcome.stdout.includes('http://')) throw new Error('The site printed no link');
    }, 60_000);
    if (hasEnded()) throw new Error(`The site did not start: ${(await running.ended).stderr}`);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<Outcome | undefined> {
    this.running?.child.kill(signal);
    return await this.running?.ended;
  }

  async restart(options?: StartOptions): Promise<void> {
    await this.stop();
    await this.start(options);
  }

  /** Stops the site and removes all that it stored. */
  async dispose(): Promise<void> {
    await this.stop();
    await this.database.drop();
    await rm(this.dataDir, { recursive: true, force: true });
  }

  /** Runs another `askloom` command on this site's data. */
  run(...args: string[]): Promise<Outcome> {
    return runAskloom([...args, ...this.commonArguments()], this.options.env);
  }

  async install(answers: Partial<SiteInput> = {}): Promise<void> {
    await this.visitor.call('POST installation/init', this.database.input);
    const site = { lang: 'en_US', site_name: 'Test site', site_url: this.url, contact_email: ADMIN.email };
    await this.visitor.call('POST installation/base-info', { ...site, ...ADMIN, ...answers });
    this.firstAdmin = await this.logIn(ADMIN.email);
  }

  async logIn(email: string, pass = ADMIN.password): Promise<TestMember> {
    const {
      access_token: token,
      id,
      username,
    } = await this.visitor.call('POST user/login/email', { e_mail: email, pass });
    return Object.assign(new Client(this.url, token), { id, username, email });
  }

  /** A new, verified account with 1 reputation, logged in. */
  async addMember(role: Role = 'user'): Promise<TestMember> {
    const name = `member${(this.members += 1)}`;
    const email = `${name}@example.org`;
    await this.admin.call('POST admin/user', { display_name: name, email, password: ADMIN.password });
    const member = await this.logIn(email);
    if (role === 'user') return member;
    await this.admin.call('PUT admin/user/role', { user_id: member.id, role_id: ROLE_IDS[role] });
    return this.logIn(email);
  }

  /** Installs or upgrades a plugin from its archive or that file's path, grants what it asks, and enables it. */
  async addPlugin(archive: string | Uint8Array, settings?: SettingValues): Promise<InstalledPlugin> {
    const call = 'POST admin/plugin/install';
    const bytes = typeof archive === 'string' ? await readFile(archive) : archive;
    let reply = await this.admin.upload(call, bytes);
    if (reply.reason === 'error.plugin.login_again') {
      this.firstAdmin = await this.logIn(ADMIN.email);
      reply = await this.admin.upload(call, bytes);
    }
    if (reply.reason === 'error.plugin.consent_required') {
      const { permissions, origins } = reply.data as Grants;
      reply = await this.admin.upload(call, bytes, { accept: [...permissions, ...origins].join() });
    }
    if (reply.code !== 200) throw new CallFailed(call, reply);

    const installed = reply.data as InstalledPlugin;
    const named = { plugin_slug_name: installed.slug_name };
    if (settings) await this.admin.call('PUT admin/plugin/config', { ...named, config_fields: settings });
    await this.admin.call('PUT admin/plugin/status', { ...named, enabled: true });
    return (
      (await this.admin.call('GET admin/plugins', {})).find(({ slug_name: slug }) => slug === installed.slug_name) ??
      installed
    );
  }

  private commonArguments(): string[] {
    return ['--data', this.dataDir, ...(this.options.plugins ?? []).flatMap((dir) => ['--plugin', dir])];
  }
}

/** Starts a site, and installs it unless told not to. Dispose of it afterwards. */
export async function startSite(options: SiteOptions = {}): Promise<TestSite> {
  const dataDir = await mkdtemp(path.join(tmpdir(), 'askloom-'));
  const site = new TestSite(options.port ?? (await freePort()), dataDir, await createTestDatabase(), options);
  try {
    await site.start();
    if (options.install !== false) await site.install(options.install);
    return site;
  } catch (error) {
    await site.dispose();
    throw error;
  }
}
