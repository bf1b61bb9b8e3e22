// Settings on their way in and out: defaults, secrets, and what a form sends.
import type { SettingSchema, SettingsSchema, SettingValues } from '@askloom/sdk/contract';
import { conformsToForeign, validatedByForeign } from '../../kernel/validation';
import { ensureValid } from './problems';

const MASK = '********';

/** In a list, a mask ends in its group's place, so that a secret stays with its group when others move. */
const MASKED = /^\*{3,}(\d*)$/;

const groupSchemaOf = ({ items }: SettingSchema): SettingsSchema | undefined =>
  items?.type === 'object' ? items : undefined;

const groupsIn = (value: unknown): SettingValues[] => (Array.isArray(value) ? (value as SettingValues[]) : []);

function mapSettings(
  schema: SettingsSchema | undefined,
  pick: (name: string, setting: SettingSchema) => unknown,
): SettingValues {
  const held = Object.entries(schema?.properties ?? {}).filter(([, { type }]) => type !== 'null');
  return Object.fromEntries(
    held.map(([name, setting]) => [name, pick(name, setting)] as const).filter(([, value]) => value !== undefined),
  );
}

/** What the plugin gets: the stored values that this version's schema accepts, and the defaults for the rest. */
export function withDefaults(schema: SettingsSchema | undefined, stored: SettingValues): SettingValues {
  return mapSettings(schema, (name, setting) =>
    name in stored && conformsToForeign(setting, stored[name]) ? stored[name] : setting.default,
  );
}

export function publicValues(schema: SettingsSchema | undefined, values: SettingValues): SettingValues {
  return mapSettings(schema, (name, setting) => (setting['x-public'] ? values[name] : undefined));
}

/** The addresses that an admin has entered, and so trusts the plugin to call. */
export function configuredAddresses(schema: SettingsSchema | undefined, values: SettingValues): string[] {
  return Object.entries(schema?.properties ?? {}).flatMap(([name, setting]) => {
    const value = values[name];
    if (setting.format === 'uri' && typeof value === 'string') return value;
    return groupsIn(value).flatMap((group) => configuredAddresses(groupSchemaOf(setting), group));
  });
}

export function masked(schema: SettingsSchema | undefined, values: SettingValues, place = ''): SettingValues {
  return mapSettings(schema, (name, setting) => {
    const groupSchema = groupSchemaOf(setting);
    if (groupSchema) return groupsIn(values[name]).map((group, index) => masked(groupSchema, group, String(index)));
    return setting.writeOnly && values[name] ? MASK + place : values[name];
  });
}

/** An empty box means "not set", unless empty text is a value that the setting could have. */
function tidied(value: unknown, setting: SettingSchema, required: boolean): unknown {
  if (setting.type === 'array' && typeof value === 'string')
    return value
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  const text = typeof value === 'string' && setting.format ? value.trim() : value;
  const isFreeText =
    setting.type === 'string' && !['format', 'enum', 'pattern', 'minLength'].some((keyword) => keyword in setting);
  return text === '' && (required || !isFreeText) ? undefined : text;
}

function merged(
  schema: SettingsSchema,
  given: SettingValues,
  stored: SettingValues,
  storedGroups?: SettingValues[],
): SettingValues {
  return mapSettings(schema, (name, setting) => {
    if (!(name in given)) return conformsToForeign(setting, stored[name]) ? stored[name] : undefined;
    const value = given[name];
    const mask = setting.writeOnly && typeof value === 'string' && MASKED.exec(value);
    if (mask) return (storedGroups ? storedGroups[Number(mask[1])] : stored)?.[name];

    const groupSchema = groupSchemaOf(setting);
    if (!groupSchema || !Array.isArray(value)) return tidied(value, setting, schema.required?.includes(name) ?? false);
    return value.map((group: unknown) =>
      group instanceof Object ? merged(groupSchema, group as SettingValues, {}, groupsIn(stored[name])) : group,
    );
  });
}

/** What to store when a form sends `given`. A setting that is left out, or is sent as its mask, keeps its value. */
export function valuesToStore(schema: SettingsSchema, given: SettingValues, stored: SettingValues): SettingValues {
  const chosen = merged(schema, given, stored);
  ensureValid(schema, chosen);
  const checked = validatedByForeign(schema, { ...chosen });
  // Defaults that nobody chose are not stored, so that a later version can change them.
  return mapSettings(schema, (name) => (name in chosen ? checked[name] : undefined));
}
