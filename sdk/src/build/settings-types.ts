import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Manifest, SettingSchema, SettingsSchema } from '../contract';

const literal = (choice: string | number): string => JSON.stringify(choice);

function typeOf(
  { type, enum: choices, items }: Pick<SettingSchema, 'type' | 'enum' | 'items'>,
  indent: string,
): string {
  if (choices) return choices.map(literal).join(' | ');
  if (!items) return type === 'integer' ? 'number' : type;
  return `Array<${items.type === 'object' ? shapeOf(items, indent, true) : typeOf(items, indent)}>`;
}

/** A required setting is absent until the form has been saved once. In a list's groups it is always there. */
function shapeOf({ properties, required = [] }: SettingsSchema, indent = '', saved = false): string {
  const members = Object.entries(properties).flatMap(([name, setting]) => {
    const isCertain = setting.default !== undefined || (saved && required.includes(name));
    return setting.type === 'null'
      ? []
      : `${indent}  ${name}${isCertain ? '' : '?'}: ${typeOf(setting, `${indent}  `)};\n`;
  });
  return `{\n${members.join('')}${indent}}`;
}

/** Keeps `src/settings.ts` in step with the schemas in the manifest. */
export function writeSettingsTypes(sourceDir: string, { settings, user_settings: userSettings }: Manifest): void {
  const types = Object.entries({ Settings: settings, UserSettings: userSettings }).flatMap(([name, schema]) =>
    schema ? `export interface ${name} ${shapeOf(schema)}\n` : [],
  );
  const text = ['// Written by the build from the schemas in plugin.json. Change those instead.\n', ...types].join(
    '\n',
  );
  const file = path.join(sourceDir, 'src/settings.ts');
  if (types.length === 0 || !existsSync(path.dirname(file))) return;
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
}
