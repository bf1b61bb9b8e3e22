// Which of the plugins' commands a member is offered. The manifests decide, so a menu costs no call to a plugin.
import type { CommandDefinition, FieldValue } from '@askloom/sdk/contract';
import { type PluginCommand, readsRestricted } from '../../../host';
import { isActivated } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, isAdmin } from '../access';
import { isAuthorOrStaff, isInRestrictedSpace, isStaffFor, loadValues, type Owner, type Values } from '../fields';

const MAY_RUN: Record<NonNullable<CommandDefinition['access']>, (access: Access, owner: Owner) => boolean> = {
  activated: () => true,
  author: isAuthorOrStaff,
  staff: isStaffFor,
  admin: ({ viewer }) => isAdmin(viewer),
};

function meets(wanted: FieldValue, value: FieldValue | undefined, { viewer }: Access): boolean {
  if (typeof wanted === 'boolean') return wanted === (value !== undefined && value !== false);
  return wanted === '$user' ? String(value) === String(viewer?.id) : value === wanted;
}

function isOffered(access: Access, command: PluginCommand, owner: Owner, around: Values[]): boolean {
  const { plugin, when = {} } = command;
  if (owner.isWithheld || (isInRestrictedSpace(access, owner) && !readsRestricted(plugin))) return false;
  const own = around.flatMap((values) => [...values]).filter(([field]) => field.plugin.slug === plugin.slug);
  const valueOf = (name: string): FieldValue | undefined => own.find(([field]) => field.name === name)?.[1];
  return (
    MAY_RUN[command.access ?? 'activated'](access, owner) &&
    Object.entries(when).every(([name, wanted]) => meets(wanted, valueOf(name), access))
  );
}

/** A condition on a field that is off says nothing, so it must not count as met. */
function hasItsFields({ plugins }: Site, { plugin, when = {} }: PluginCommand): boolean {
  return Object.keys(when).every((name) =>
    plugins.fields.all.some((field) => field.name === name && field.plugin === plugin),
  );
}

/** What plugins add to something. */
export interface Additions {
  values: Values;
  commands: PluginCommand[];
}

/** At most one query, for any number of owners. */
export async function loadAdditions(site: Site, access: Access, owners: Owner[]): Promise<(owner: Owner) => Additions> {
  const commands = isActivated(access.viewer)
    ? site.plugins.hooks.commands.filter((one) => hasItsFields(site, one))
    : [];
  const on = ({ type }: Owner): PluginCommand[] => commands.filter((command) => [command.on].flat().includes(type));
  const questionOf = ({ questionId: id = 0 }: Owner): Owner => ({ type: 'question', id });
  const conditional = owners.filter((owner) => owner.questionId && on(owner).some(({ when }) => when));
  const valuesOf = await loadValues(site, site.db, [...owners, ...conditional.map(questionOf)]);

  return (owner) => {
    const values = valuesOf(owner);
    return {
      values,
      commands: on(owner).filter((one) => isOffered(access, one, owner, [values, valuesOf(questionOf(owner))])),
    };
  };
}
