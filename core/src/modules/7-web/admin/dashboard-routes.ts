import { access as checkFile, constants } from 'node:fs/promises';
import { coerce, gt } from 'semver';
import { HOUR, SECOND } from '../../../kernel/clock';
import type { Api } from '../../../kernel/http';
import { retryFailedJobs, stuckJobs } from '../../../kernel/jobs';
import { fetchOutside } from '../../../kernel/outbound';
import { audit } from '../../1-base/audit';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { countQueues } from '../../6-community/review';
import { gatherStatistics, type Statistics } from './present-statistics';

const KEPT_MS = HOUR;

/** Nothing is asked of any server unless the operator has named a feed. It is JSON with `version` or `tag_name`. */
async function latestRelease({ config: { releaseFeed: url }, settings, log }: Site): Promise<string> {
  if (!url || !settings.current.general.check_update) return '';
  try {
    const { body } = await fetchOutside({ url }, { trusted: [url], maxBytes: 2 ** 20, timeoutMs: 3 * SECOND });
    const release = JSON.parse(body.toString()) as { version?: string; tag_name?: string };
    return coerce(release.version ?? release.tag_name)?.version ?? '';
  } catch (err) {
    log.warn({ err }, 'Cannot read the release feed');
    return '';
  }
}

export function dashboardRoutes(site: Site, api: Api<Access>): void {
  const { version } = site.release;
  let kept: { statistics: Statistics; latest: string; until: number } | undefined;

  api.on('GET admin/dashboard', async ({ access, input }) => {
    if (!kept || input.fresh || kept.until <= site.clock())
      kept = {
        statistics: await gatherStatistics(site),
        latest: await latestRelease(site),
        until: site.clock() + KEPT_MS,
      };

    const { general, login, interface: locale } = site.settings.current;
    const latest = general.check_update ? kept.latest : '';
    const info = {
      ...kept.statistics,
      report_count: (await countQueues(site, access)).reduce((sum, { count }) => sum + count, 0),
      uploading_files: await checkFile(site.config.dataDir, constants.W_OK).then(
        () => true,
        () => false,
      ),
      smtp: canSendMail(site) ? ('enabled' as const) : ('not_configured' as const),
      https: general.site_url.startsWith('https:'),
      login_required: login.login_required,
      time_zone: locale.time_zone,
      app_start_time: String(Math.floor(process.uptime())),
      go_version: `Node.js ${process.versions.node}`,
      version_info: { version, revision: '', remote_version: latest },
      is_outdated: latest !== '' && gt(latest, version),
      stuck_jobs: await stuckJobs(site.db.backgroundReader),
    };
    return { info };
  });

  api.on('POST admin/jobs/retry', ({ viewer }) =>
    site.db.write(async (tx) => {
      await retryFailedJobs(tx, site.clock());
      await audit(site, tx, viewer.id, 'settings.jobs_retried');
    }),
  );
}
