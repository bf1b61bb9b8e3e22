import type { ServiceInput } from '@askloom/sdk/contract';
import type { Instance } from '../../../host';
import { type Site, siteLanguage } from '../../1-base/site';
import { ensureBotId } from '../../2-members/accounts';
import { isBuiltIn, loadGroups, lockGroup, presentGroupBrief, regroup } from '../../2-members/groups';

/** The plugin's account is the actor, so the audit log and members' inboxes show the plugin's name. */
async function change(
  site: Site,
  { groupId, userIds }: ServiceInput<'groups.add'>,
  { plugin, onTrial }: Instance,
  isMember: boolean,
): Promise<void> {
  if (!(await loadGroups(site.db)).has(groupId)) throw new Error(`There is no group with the id ${groupId}`);
  if (isBuiltIn(groupId)) throw new Error('Nobody can be added to a built-in group, or removed from one');
  if (onTrial) return;
  await site.db.write(async (tx) => {
    const actor = { id: await ensureBotId(site, tx, plugin) };
    await regroup(site, tx, actor, await lockGroup(tx, groupId), { userIds, isMember });
  });
}

export function provideGroups(site: Site): void {
  const { services } = site.plugins;
  services.provide('groups.list', async () => {
    const t = site.languages.translator(siteLanguage(site));
    return Array.from((await loadGroups(site.db)).values(), (group) => ({
      id: group.id,
      handle: group.handle,
      name: presentGroupBrief(group, t).name,
      isBuiltIn: isBuiltIn(group.id),
    }));
  });
  services.provide('groups.add', (input, instance) => change(site, input, instance, true));
  services.provide('groups.remove', (input, instance) => change(site, input, instance, false));
}
