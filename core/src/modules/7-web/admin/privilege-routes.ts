import type { Api } from '../../../kernel/http';
import { changeSettings } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { thresholdsAt } from '../../2-members/reputation';

const LEVELS = [1, 2, 3, 99] as const;
const CUSTOM = 99;
const KEY_PREFIX = 'rank.';

export function privilegeRoutes(site: Site, api: Api): void {
  const { db, settings } = site;

  api.on('GET admin/setting/privileges', ({ t }) => {
    const { level: selected, custom } = settings.current.privileges;
    const options = LEVELS.map((level) => ({
      level,
      level_desc: t(`privilege.level.${level}`),
      privileges: thresholdsAt({ level, custom }).map(([action, value]) => ({
        key: KEY_PREFIX + action,
        label: t(`privilege.action.${action}`),
        value,
      })),
    }));
    return { selected_level: selected, options };
  });

  api.on('PUT admin/setting/privileges', ({ viewer, input: { level, custom_privileges: given = [] } }) =>
    db.write(async (tx) => {
      // The custom values are kept while a preset is selected.
      const changed =
        level === CUSTOM ? given.map(({ key, value }) => [key.slice(KEY_PREFIX.length), value] as const) : [];
      const { custom } = (await settings.read(tx)).privileges;
      await changeSettings(site, tx, viewer.id, 'privileges', {
        level,
        custom: { ...custom, ...Object.fromEntries(changed) },
      });
    }),
  );
}
