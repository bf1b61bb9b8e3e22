import { defectOfField, namedInAccess } from '@askloom/sdk/contract';
import type { CommandDefinition, FieldDefinition, FieldDefinitions, FieldOwner } from '@askloom/sdk/contract';
import type { PluginFolder } from '../plugin-folder';
import type { Supervisor } from '../process/supervisor';

/** A definition with several types in `on` makes one of these for each. */
export interface Field extends FieldDefinition {
  on: FieldOwner;
  name: string;
  plugin: PluginFolder;
}

const fieldsNamedBy = (command: CommandDefinition): string[] => [
  ...Object.keys(command.when ?? {}),
  ...namedInAccess(command, 'field'),
];

function defectAmong(fields: FieldDefinitions): string | undefined {
  const [defect] = Object.entries(fields).flatMap(([name, field]) => {
    const found = defectOfField(name, field);
    return found ? `the field ${name} ${found}` : [];
  });
  return defect;
}

/** The fields of the running plugins. A plugin is asked when it starts or its settings change, and not per request. */
export class FieldRegistry {
  /** In the admin's order of plugins. */
  all: Field[] = [];
  private readonly answers = new WeakMap<Supervisor, { settings: object; fields: FieldDefinitions }>();
  private latest = 0;

  on(type: string): Field[] {
    return this.all.filter((field) => field.on === type);
  }

  find(type: FieldOwner, name: string): Field | undefined {
    return this.all.find((field) => field.on === type && field.name === name);
  }

  async refresh(running: Supervisor[]): Promise<void> {
    const turn = (this.latest += 1);
    const declared = await Promise.all(running.map(async (one) => [one, await this.declaredBy(one)] as const));
    if (turn !== this.latest) return;

    const byName = new Map<string, Field[]>();
    for (const [{ plugin, instance }, fields] of declared) {
      // A manifest goes first, since a plugin's code relies on those names and an admin can change the others.
      const ownerOf = (name: string): PluginFolder =>
        running.find((one) => Object.hasOwn(one.plugin.manifest.fields ?? {}, name))?.plugin ??
        byName.get(name)?.[0]?.plugin ??
        plugin;
      const clashes = Object.keys(fields).filter((name) => ownerOf(name) !== plugin);
      const taken = clashes.map((name) => `${name} (${ownerOf(name).slug})`).join(', ');
      instance.monitor.report(
        'fields',
        taken && `These fields are off, since another plugin has their names: ${taken}`,
      );
      for (const [name, field] of Object.entries(fields))
        if (!clashes.includes(name))
          byName.set(
            name,
            [field.on].flat().map((on) => ({ ...field, on, name, plugin })),
          );
    }
    this.all = [...byName.values()].flat();
    for (const [{ plugin, instance }, fields] of declared) {
      const named = Object.values(plugin.manifest.commands ?? {}).flatMap(fieldsNamedBy);
      const unknown = named.filter((name) => !Object.hasOwn(fields, name)).join(', ');
      instance.monitor.report(
        'conditions',
        unknown && `A command's "when" or "access" names no field of the plugin's: ${unknown}`,
      );
    }
  }

  /** One that fails keeps the fields that it had. */
  private async declaredBy(supervisor: Supervisor): Promise<FieldDefinitions> {
    const { settings } = supervisor.instance;
    if (supervisor.hooks?.has('fields') && this.answers.get(supervisor)?.settings !== settings) {
      const fields = await supervisor.call('fields', null, { defectOf: defectAmong }).catch(() => undefined);
      if (fields && settings === supervisor.instance.settings) this.answers.set(supervisor, { settings, fields });
    }
    return { ...supervisor.plugin.manifest.fields, ...this.answers.get(supervisor)?.fields };
  }
}
