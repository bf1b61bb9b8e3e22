import { Argument } from 'commander';
import { changeSettings } from '../modules/1-base/audit';
import { siteCommand, type SiteOptions } from './options';
import { withSite } from './with-site';

export const maintenanceCommand = siteCommand('maintenance')
  .description('close the site to all but admins, open it again, or say which it is')
  .addArgument(new Argument('[state]').choices(['on', 'off']))
  .action((state: 'on' | 'off' | undefined, options: SiteOptions) =>
    withSite(options, { passive: true }, async (site) => {
      if (state)
        await site.db.write((tx) => changeSettings(site, tx, null, 'maintenance', { enabled: state === 'on' }));
      console.log(`Maintenance mode is ${site.settings.current.maintenance.enabled ? 'on' : 'off'}.`);
    }),
  );
