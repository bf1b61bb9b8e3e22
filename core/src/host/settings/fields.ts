import {
  routeOf,
  type PluginField,
  type SettingSchema,
  type SettingsSchema,
  type SettingValues,
} from '@askloom/sdk/contract';
import { translateFor, type PluginFolder } from '../plugin-folder';
import { masked } from './values';

const choicesOf = ({ enum: own, items }: SettingSchema): (string | number)[] | undefined =>
  own ?? (items?.type === 'string' ? items.enum : undefined);

function typeOf(setting: SettingSchema): PluginField['type'] {
  if (setting.type === 'null') return setting['x-action'] ? 'button' : 'legend';
  if (setting.type === 'boolean') return 'switch';
  const widget = setting['x-widget'];
  if (widget === 'spaces') return 'checkbox';
  if (setting.type === 'array') return choicesOf(setting) ? 'checkbox' : 'textarea';
  return widget ?? (setting.enum ? 'select' : 'input');
}

function inputTypeOf({
  'x-input': chosen,
  writeOnly,
  type,
  format = '',
}: SettingSchema): PluginField['ui_options']['input_type'] {
  if (chosen) return chosen;
  if (writeOnly) return 'password';
  return type === 'string' ? (({ email: 'email', uri: 'url' } as const)[format] ?? 'text') : 'number';
}

/** A field always has a value of its own kind. A choice is text, as its options are. */
function shownValue(setting: SettingSchema, value: unknown): unknown {
  if (setting.enum && value !== undefined) return `${value as string | number}`;
  return value ?? { boolean: false, array: [], null: null, string: '', number: '', integer: '' }[setting.type];
}

/** The form for a plugin's settings, in the wire format and in one language. No secret is in it. */
export function fieldsOf(
  plugin: PluginFolder,
  schema: SettingsSchema | undefined,
  values: SettingValues,
  language: string,
): PluginField[] {
  const say = (text = ''): string => text && translateFor(plugin, language, text);
  const shown = masked(schema, values);

  return Object.entries(schema?.properties ?? {}).map(([name, setting]) => {
    const type = typeOf(setting);
    const route = setting['x-action'] && routeOf(setting['x-action'].replace(' ', ` plugins/${plugin.slug}/`));
    const { items } = setting;
    const groupDefaults =
      items?.type === 'object' &&
      Object.fromEntries(Object.entries(items.properties).map(([key, inner]) => [key, inner.default]));
    return {
      name,
      type,
      title: say(setting.title),
      description: say(setting.description),
      required: schema?.required?.includes(name) ?? false,
      value: shownValue(setting, shown[name]),
      options: choicesOf(setting)?.map((choice) => ({
        value: String(choice),
        label: say(setting['x-labels']?.[choice] ?? String(choice)),
      })),
      ui_options: {
        input_type: type === 'input' ? inputTypeOf(setting) : undefined,
        picks: setting['x-widget'] === 'spaces' ? 'spaces' : undefined,
        min: setting.minimum,
        max: setting.maximum,
        step: setting.type === 'integer' ? 1 : undefined,
        placeholder: say(setting['x-placeholder']) || undefined,
        ...(route && {
          text: say(setting.title),
          action: {
            url: route.path,
            method: route.method,
            on_complete: { toast_return_message: true, refresh_form_config: false },
          },
        }),
      },
      item_fields: groupDefaults ? fieldsOf(plugin, items, groupDefaults, language) : undefined,
    };
  });
}
