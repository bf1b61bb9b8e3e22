import { loadApp, openInstalledSite } from '../app';
import { configFrom } from '../kernel/config';
import { OperatorError, Refusal } from '../kernel/errors';
import { DEFAULT_LANGUAGE } from '../kernel/languages';
import type { Site } from '../modules/1-base/site';
import type { SiteOptions } from './options';

export class NoSiteError extends OperatorError {}

/** Opens the installed site for a command, without serving it. A `passive` one runs neither plugins nor jobs. */
export async function withSite(
  options: SiteOptions,
  { passive }: { passive: boolean },
  work: (site: Site) => Promise<void> | void,
): Promise<void> {
  const config = configFrom(options, { LOG_LEVEL: passive ? 'silent' : 'info', ...process.env });
  const running = await openInstalledSite({ ...(await loadApp(config)), passive });
  if (!running) throw new NoSiteError(`There is no site in ${config.dataDir} yet. Run "askloom start" to install one.`);

  try {
    await work(running.site);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const advice = error.reason === 'error.plugin.consent_required' ? ' Grant that with --accept.' : '';
    throw new OperatorError(
      running.site.languages.translator(DEFAULT_LANGUAGE)(error.text.key, error.text.values) + advice,
    );
  } finally {
    await running.close();
  }
}
