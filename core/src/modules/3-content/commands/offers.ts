// Which of the plugins' commands a member is offered. The manifests decide, so a menu costs no call to a plugin.
import { type CommandAccess, type FieldValue, namedInAccess } from '@askloom/sdk/contract';
import { type PluginCommand, readsRestricted } from '../../../host';
import { isActivated } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, isAdmin, reaches } from '../access';
import { isAuthorOrStaff, isInRestrictedSpace, isStaffFor, loadValues, type Owner, type Values } from '../fields';
import { loadRoles, type RolesIn } from '../roles';

const MAY_RUN: Partial<Record<CommandAccess, (access: Access, owner: Owner) => boolean>> = {
  activated: () => true,
  author: isAuthorOrStaff,
  staff: isStaffFor,
  admin: ({ viewer }) => isAdmin(viewer),
};

function meets(wanted: FieldValue, value: FieldValue | undefined, { viewer }: Access): boolean {
  if (typeof wanted === 'boolean') return wanted === (value !== undefined && value !== false);
  return wanted === '$user' ? String(value) === String(viewer?.id) : value === wanted;
}

function isOffered(access: Access, command: PluginCommand, owner: Owner, around: Values[], rolesIn: RolesIn): boolean {
  const { plugin, when = {}, access: wanted = 'activated' } = command;
  if (owner.isWithheld || (isInRestrictedSpace(access, owner) && !readsRestricted(plugin))) return false;
  const own = around.flatMap((values) => [...values]).filter(([field]) => field.plugin.slug === plugin.slug);
  const valueOf = (name: string): FieldValue | undefined => own.find(([field]) => field.name === name)?.[1];
  const hasRole = (name: string): boolean =>
    reaches(access, owner.spaceId ?? 0, 'answer') &&
    rolesIn(owner, access.viewer?.id).some((role) => role.name === name);
  const mayRun =
    [wanted].flat().some((entry) => MAY_RUN[entry]?.(access, owner)) ||
    namedInAccess(command, 'field').some((name) => meets('$user', valueOf(name), access)) ||
    namedInAccess(command, 'role').some(hasRole);
  return mayRun && Object.entries(when).every(([name, value]) => meets(value, valueOf(name), access));
}

/** A condition on a field that is off says nothing, so it must not count as met. */
function hasItsFields({ plugins }: Site, { plugin, when = {} }: PluginCommand): boolean {
  return Object.keys(when).every((name) =>
    plugins.fields.all.some((field) => field.name === name && field.plugin === plugin),
  );
}

/** What plugins add to something. */
interface Additions {
  values: Values;
  commands: PluginCommand[];
}

/** A fixed number of queries, for any number of owners. */
export async function loadAdditions(site: Site, access: Access, owners: Owner[]): Promise<(owner: Owner) => Additions> {
  const { viewer } = access;
  const commands = isActivated(viewer) ? site.plugins.hooks.commands.filter((one) => hasItsFields(site, one)) : [];
  const on = ({ type, isArticle }: Owner): PluginCommand[] =>
    commands.filter((command) => [command.on].flat().includes(type === 'question' && isArticle ? 'article' : type));
  const having = (needs: (command: PluginCommand) => unknown): Owner[] =>
    owners.filter((owner) => owner.questionId && on(owner).some(needs));
  const questionOf = ({ questionId: id = 0 }: Owner): Owner => ({ type: 'question', id });

  const conditional = having((command) => command.when ?? namedInAccess(command, 'field').length);
  const [valuesOf, rolesIn] = await Promise.all([
    loadValues(site, site.db, [...owners, ...conditional.map(questionOf)]),
    loadRoles(
      site,
      access,
      having((command) => namedInAccess(command, 'role').length),
      viewer ? [viewer.id] : [],
    ),
  ]);

  return (owner) => {
    const values = valuesOf(owner);
    const around = [values, valuesOf(questionOf(owner))];
    return { values, commands: on(owner).filter((one) => isOffered(access, one, owner, around, rolesIn)) };
  };
}
