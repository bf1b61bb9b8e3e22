import type { PluginText } from '@askloom/sdk/server';
import type { Format } from './formats';

/** Pasting into the editor escapes punctuation, and copying from a page may bring invisible characters along. */
const asRead = (markdown: string): string => markdown.replace(/\\(?=[_+.=/-])|[\p{Cf}\r]/gu, '');

/** Says what a text holds, and never repeats any of it. */
export function describeSecretIn(typed: string, formats: Format[]): PluginText | undefined {
  for (const text of new Set([typed, asRead(typed)])) {
    for (const { name, kind = 'own', find } of formats) {
      const at = find(text);
      if (at < 0) continue;
      const [alone, onLine] = name ? ['found.token', 'found.token_on_line'] : ['found.key', 'found.key_on_line'];
      const key = text.trim().includes('\n') ? onLine : alone;
      return { key, values: { name: name ?? '', kind: `kinds.${kind}`, line: text.slice(0, at).split('\n').length } };
    }
  }
  return undefined;
}

/** Every text among a guard's values, with the name under which to refuse it. */
export function textsIn(values: object, prefix = ''): [field: string, text: string][] {
  return Object.entries(values).flatMap(([name, value]: [string, unknown]): [string, string][] => {
    if (typeof value === 'string' || Array.isArray(value)) return [[prefix + name, [value].flat().join(' ')]];
    return value instanceof Object ? textsIn(value, `${name}.`) : [];
  });
}
