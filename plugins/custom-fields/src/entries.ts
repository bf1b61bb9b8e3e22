// From the entries of the settings form to the site's fields.
import { RESERVED_FIELD_NAMES } from '@askloom/sdk/contract';
import type { FieldDefinition, SettingProblem } from '@askloom/sdk/server';
import type { Settings } from './settings';

type Typed = Settings['profiles'][number] & Partial<Settings['questions'][number]>;

export interface Entry {
  /** Its place in the settings, such as `questions.0`. */
  path: string;
  name: string;
  field: FieldDefinition;
}

function listIn(text: string | undefined, separator: RegExp): string[] | undefined {
  const items = text?.split(separator).map((item) => item.replace(/\s+/g, ' ').trim());
  const distinct = [...new Set(items)].filter(Boolean);
  return distinct.length > 0 ? distinct : undefined;
}

const COMMAS = /[,，;\n]/;

function entryOf(path: string, on: 'question' | 'member', typed: Typed): Entry {
  const { type, required, listed, audience } = typed;
  const field: FieldDefinition = {
    on,
    type,
    label: typed.label.trim(),
    description: typed.help?.trim(),
    choices: type === 'choice' ? listIn(typed.choices, /\n/) : undefined,
    required,
    listed,
    spaces: listIn(typed.spaces, COMMAS),
    tags: listIn(typed.tags, COMMAS),
    read: audience,
    write: audience === 'staff' ? 'staff' : 'author',
  };
  const name = typed.key.trim().toLowerCase();
  return { path, name: name.replace(/[\s-]+/g, '_'), field };
}

export function entriesIn({ questions, profiles }: Settings): Entry[] {
  return [
    ...questions.map((typed, index) => entryOf(`questions.${index}`, 'question', typed)),
    ...profiles.map((typed, index) => entryOf(`profiles.${index}`, 'member', typed)),
  ];
}

const exceeds = (most: number, items: string[] = []): boolean =>
  items.length > most || items.some(({ length }) => length > 100);

export function problemsWith(entry: Entry, all: Entry[]): SettingProblem[] {
  const { path, name, field } = entry;
  const checks: [setting: string, problem: string, isWrong: boolean][] = [
    ['label', 'label', field.label === ''],
    ['key', 'key', !/^[a-z][a-z0-9_]*$/.test(name)],
    ['key', 'reserved', RESERVED_FIELD_NAMES.includes(name)],
    ['key', 'taken', all.find((other) => other.name === name) !== entry],
    ['choices', 'no_choices', field.type === 'choice' && !field.choices],
    ['choices', 'too_many_choices', exceeds(200, field.choices)],
    ['spaces', 'too_many', exceeds(100, field.spaces)],
    ['tags', 'too_many', exceeds(100, field.tags)],
  ];
  return checks.flatMap(([setting, problem, isWrong]) =>
    isWrong ? { field: `${path}.${setting}`, message: `problems.${problem}` } : [],
  );
}
