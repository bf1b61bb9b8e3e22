import type { FieldValues, OfferedCommand } from '@askloom/sdk/contract';
import { type PluginCommand, translateFor } from '../../../host';
import type { Site } from '../../1-base/site';
import type { ViewContext } from '../access';
import { type Owner, presentValues, presentWarnings } from '../fields';
import { loadAdditions } from './offers';

interface PresentedAdditions {
  fields?: FieldValues;
  warnings?: string[];
  commands?: OfferedCommand[];
}

function presentCommand(
  { plugin, name, label, confirm, dialog = false }: PluginCommand,
  language: string,
): OfferedCommand {
  return {
    plugin_slug_name: plugin.slug,
    name,
    label: translateFor(plugin, language, label),
    confirm: confirm && translateFor(plugin, language, confirm),
    has_dialog: dialog,
  };
}

const nothing = (): PresentedAdditions => ({});

/** Loads the fields and commands of these, and returns how to present those of each. */
export async function additionsPresenter(
  site: Site,
  { access, t }: ViewContext,
  owners: Owner[],
): Promise<(owner: Owner) => PresentedAdditions> {
  if (site.plugins.fields.all.length + site.plugins.hooks.commands.length === 0) return nothing;
  const additionsOf = await loadAdditions(site, access, owners);
  return (owner) => {
    const { values, commands } = additionsOf(owner);
    return {
      fields: presentValues(access, owner, values),
      warnings: presentWarnings(access, owner, values, t.language),
      commands: commands.length > 0 ? commands.map((command) => presentCommand(command, t.language)) : undefined,
    };
  };
}

export async function presentAdditions(site: Site, context: ViewContext, owner: Owner): Promise<PresentedAdditions> {
  return (await additionsPresenter(site, context, [owner]))(owner);
}
