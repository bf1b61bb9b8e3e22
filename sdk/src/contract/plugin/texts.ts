import { Type, type Static } from '@sinclair/typebox';
import type { Strings } from '../page';
import { Text, TextUpTo } from '../shapes/primitives';

const Words = Text({ min: 1, max: 2000 });

/** What a plugin says to a member: plain text, or a key of its locales, with values for its `{{placeholders}}`. */
export const PluginText = Type.Union([
  Words,
  Type.Object({
    key: Words,
    values: Type.Optional(
      Type.Record(Type.String(), Type.Union([TextUpTo(2000), Type.Number()]), { maxProperties: 20 }),
    ),
  }),
]);
export type PluginText = Static<typeof PluginText>;

/** What one of a plugin's locales has for a key, in which dots reach into nested objects. */
export function textIn(strings: Strings | undefined, key: string): string | undefined {
  const found =
    strings?.[key] ?? key.split('.').reduce<Strings | undefined>((node, part) => node?.[part] as Strings, strings);
  return typeof found === 'string' ? found : undefined;
}
