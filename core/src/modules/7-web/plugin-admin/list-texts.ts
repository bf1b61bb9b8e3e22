// Apache Answer's client holds a textarea's value as text. So a list goes out as lines, and a list of groups as JSON.
import type { PluginField, SettingsSchema, SettingValues } from '@askloom/sdk/contract';
import { invalid } from '../../../kernel/errors';

export function presentLists(fields: PluginField[], asArrays = false): PluginField[] {
  if (asArrays) return fields;
  return fields.map((field) => {
    const { type, value, item_fields: groupFields } = field;
    if (type !== 'textarea' || !Array.isArray(value)) return field;
    return { ...field, value: groupFields ? JSON.stringify(value, null, 2) : value.join('\n') };
  });
}

function groupsIn(name: string, text: string): unknown {
  try {
    const groups: unknown = JSON.parse(text.trim() || '[]');
    if (Array.isArray(groups)) return groups;
  } catch {
    // The parser's message quotes the text, which may hold a secret.
  }
  throw invalid(name, 'validation.json_list');
}

/** Lines need nothing here, since the host reads those itself. */
export function withGroupsParsed(schema: SettingsSchema | undefined, given: SettingValues = {}): SettingValues {
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => {
      const holdsGroups = schema?.properties[name]?.items?.type === 'object';
      return [name, holdsGroups && typeof value === 'string' ? groupsIn(name, value) : value];
    }),
  );
}
