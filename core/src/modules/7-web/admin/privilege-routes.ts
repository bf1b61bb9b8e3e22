import type { Api } from '../../../kernel/http';
import { changeSettings } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { atLevel, type PrivilegeSettings, thresholdsAt } from '../../2-members/reputation';

const LEVELS = [1, 2, 3, 99] as const;
const CUSTOM = 99;
const KEY_PREFIX = 'rank.';

const inForce = (settings: PrivilegeSettings): Record<string, number> => ({
  level: settings.level,
  ...Object.fromEntries(thresholdsAt(settings)),
});

export function privilegeRoutes(site: Site, api: Api): void {
  const { db, settings } = site;

  api.on('GET admin/setting/privileges', ({ t }) => {
    const { privileges: current } = settings.current;
    const options = LEVELS.map((level) => ({
      level,
      level_desc: t(`privilege.level.${level}`),
      privileges: thresholdsAt(atLevel(current, level)).map(([action, value]) => ({
        key: KEY_PREFIX + action,
        label: t(`privilege.action.${action}`),
        value,
      })),
    }));
    return { selected_level: current.level, options };
  });

  api.on('PUT admin/setting/privileges', ({ viewer, input: { level, custom_privileges: given = [] } }) =>
    db.write(async (tx) => {
      // The custom values are kept while a preset is selected.
      const changed =
        level === CUSTOM ? given.map(({ key, value }) => [key.slice(KEY_PREFIX.length), value] as const) : [];
      const next = atLevel((await settings.read(tx)).privileges, level);
      const custom = { ...next.custom, ...Object.fromEntries(changed) };
      await changeSettings(site, tx, viewer.id, 'privileges', { ...next, custom }, inForce);
    }),
  );
}
