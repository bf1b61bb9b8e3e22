import type { UserCounts } from '@askloom/sdk/contract';
import { AsyncSeriesBailHook, AsyncSeriesHook, AsyncSeriesWaterfallHook } from 'tapable';
import type { PluginHost } from '../../../host';
import type { Migration } from '../../../kernel/database';
import type { Api, BasicAccess } from '../../../kernel/http';
import type { Kernel } from '../../../kernel/kernel';
import type { HeldInvite } from './held-invite';
import { MemberData } from './member-data';
import { Settings } from './settings';

/** The release of Askloom that is running. */
export interface Release {
  version: string;
  migrations: Migration[];
  /** Holds the catalogue of plugins that a new site offers. */
  examplesDir: string;
  /** The program of the processes that work on images. */
  imageWorkerFile: string;
  /** The program of the processes that unpack files and run importers. */
  importWorkerFile: string;
  /** The `askloom` command. */
  commandFile: string;
}

/** What every command and query is given. */
export interface Site extends Kernel {
  release: Release;
  plugins: PluginHost;
  settings: Settings;
  /** Called on shutdown, after the last request and while the database is still open. */
  stopping: AsyncSeriesHook<[]>;
  /** Higher modules fill in a member's counts, for the replies of accounts. */
  countsOf: AsyncSeriesWaterfallHook<[counts: UserCounts, userId: number]>;
  /** Finds the open invitation that has a code, for the ways of signing up. */
  inviteWith: AsyncSeriesBailHook<[code: string], HeldInvite | undefined>;
  /** What the modules keep about members, for their archives and their erasure. */
  memberData: MemberData;
}

/** Registers a module's calls, jobs and subscriptions. */
export type SetUp<Access extends BasicAccess = BasicAccess> = (site: Site, api: Api<Access>) => void | Promise<void>;

export async function createSite(kernel: Kernel, release: Release, plugins: PluginHost): Promise<Site> {
  const settings = new Settings(kernel);
  await settings.start();
  return {
    ...kernel,
    release,
    plugins,
    settings,
    stopping: new AsyncSeriesHook(),
    countsOf: new AsyncSeriesWaterfallHook(['counts', 'userId']),
    inviteWith: new AsyncSeriesBailHook(['code']),
    memberData: new MemberData(),
  };
}

/** A link that leaves the site, such as in a mail. It never depends on a request's Host header. */
export function addressOf(site: Site, path: string): string {
  return site.settings.current.general.site_url + path;
}
