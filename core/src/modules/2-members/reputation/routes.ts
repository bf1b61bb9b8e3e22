import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { hasPrivilege, isPrivilege, thresholdsAt, whyNot } from './privileges';

export function setUpReputation(site: Site, api: Api): void {
  api.on('GET user/privileges', ({ viewer, t }) =>
    thresholdsAt(site.settings.current.privileges)
      .sort(([, a], [, b]) => a - b)
      .map(([action, rank]) => ({
        action,
        rank,
        label: t(`privilege.action.${action}`),
        held: hasPrivilege(site.settings.current.privileges, viewer, action),
      })),
  );

  api.on('GET permission', ({ input, viewer, t }) => {
    const names = [...(input.action?.split(',') ?? []), ...(input.actions ?? [])].map((name) => name.trim());
    const verdicts = names.filter(Boolean).map((name) => {
      const allowed = isPrivilege(name) && hasPrivilege(site.settings.current.privileges, viewer, name);
      const { key, values } = isPrivilege(name)
        ? whyNot(site.settings.current.privileges, name)
        : { key: 'base.forbidden_error' };
      return [name, { has_permission: allowed, no_permission_tip: allowed ? '' : t(key, values) }] as const;
    });
    return Object.fromEntries(verdicts);
  });
}
