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
  };
}
