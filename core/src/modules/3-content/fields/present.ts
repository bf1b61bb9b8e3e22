import type { FieldValues, FieldView } from '@askloom/sdk/contract';
import { type Field, translateFor } from '../../../host';
import type { Translate } from '../../../kernel/languages';
import type { Access } from '../access';
import type { Owner } from './owner';
import { mayReadField } from './rules';
import type { Values } from './store';

/** Undefined where there is nothing to show, so that a reply is as it would be without plugins. */
export function presentValues(access: Access, owner: Owner, values: Values): FieldValues | undefined {
  if (values.size === 0) return undefined;
  const readable = [...values].filter(([field]) => mayReadField(access, field, owner));
  return readable.length > 0 ? Object.fromEntries(readable.map(([{ name }, value]) => [name, value])) : undefined;
}

/** Such as "Obsolete: We use Podman now". A boolean that is true has its label alone. */
export function presentWarnings(access: Access, owner: Owner, values: Values, language: string): string[] | undefined {
  const warnings = [...values].flatMap(([field, value]) => {
    if (field.display !== 'warning' || value === false || !mayReadField(access, field, owner)) return [];
    const say = (text: string): string => translateFor(field.plugin, language, text);
    return value === true ? say(field.label) : `${say(field.label)}: ${field.choices ? say(String(value)) : value}`;
  });
  return warnings.length > 0 ? warnings : undefined;
}

export function presentField(field: Field, t: Translate): FieldView {
  const { name, on, type, min, max, required = false, listed = false, choices = [], read = 'everyone' } = field;
  const say = (text: string): string => translateFor(field.plugin, t.language, text);
  return {
    name,
    on,
    type,
    label: say(field.label),
    description: [say(field.description ?? ''), read !== 'everyone' && t(`field.seen_by.${read}`)]
      .filter(Boolean)
      .join(' '),
    choices: choices.map((value) => ({ value, label: say(value) })),
    min,
    max,
    required,
    listed,
    display: field.display,
    tone: field.tone,
  };
}
