import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Strings } from '@askloom/sdk/contract';
import { Type, type Static } from '@sinclair/typebox';
import { LRUCache } from 'lru-cache';
import { createInstance } from 'i18next';
import { messageOf, type MessageValues } from './errors';
import type { Log } from './log';
import { violationOf } from './validation';

export const DEFAULT_LANGUAGE = 'en_US';

export interface Translate {
  (key: string, values?: MessageValues): string;
  language: string;
}

/** One language: its own name for itself, the server's messages and the shell's strings. */
export interface Language {
  label: string;
  server: Strings;
  shell: Strings;
}

/** The languages that come with the server, by code. */
export type BundledLanguages = Record<string, Language> & Record<typeof DEFAULT_LANGUAGE, Language>;

export interface Languages {
  has(code: string): boolean;
  options(): { label: string; value: string; progress: number }[];
  /** What the language calls reply with. Null for a language that the site lacks. */
  bundle(code: string): { ui: Strings; shell: Strings } | null;
  /** A message that the language lacks comes in English. */
  translator(code: string): Translate;
}

const LanguageFile = Type.Object({
  label: Type.Optional(Type.String()),
  server: Type.Optional(Type.Object({})),
  shell: Type.Optional(Type.Object({})),
});

function keysOf(strings: Strings, prefix = ''): string[] {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === 'string' ? prefix + key : keysOf(value, `${prefix}${key}.`),
  );
}

/** `base` with the texts of `changes`, key by key. Throws at anything in `changes` that is no text. */
function overlay(base: Strings, changes: object, prefix: string): Strings {
  const changed = Object.entries(changes).map(([key, value]: [string, unknown]): [string, string | Strings] => {
    if (typeof value === 'string') return [key, value];
    if (typeof value !== 'object' || !value) throw new Error(`${prefix}.${key} must be a text or an object`);
    const under = base[key];
    return [key, overlay(typeof under === 'object' ? under : {}, value, `${prefix}.${key}`)];
  });
  return { ...base, ...Object.fromEntries(changed) };
}

async function readLanguage(file: string, bundled?: Language): Promise<Language> {
  const content: unknown = JSON.parse((await readFile(file, 'utf8')).trim());
  const violation = violationOf(LanguageFile, content);
  if (violation) throw new Error(violation);
  const { label = bundled?.label, server = {}, shell = {} } = content as Static<typeof LanguageFile>;
  if (!label) throw new Error('A new language needs a label');
  return {
    label,
    server: overlay(bundled?.server ?? {}, server, 'server'),
    shell: overlay(bundled?.shell ?? {}, shell, 'shell'),
  };
}

/** Adds files such as `de_DE.json` to the bundled languages. One that is broken is left out, and the log says why. */
async function readLanguages(bundled: BundledLanguages, folder: string, log: Log): Promise<Map<string, Language>> {
  const languages = new Map(Object.entries(bundled));
  const files = await readdir(folder).catch(() => []);
  for (const file of files.filter((name) => /^[a-z]{2,3}_[A-Z]{2}\.json$/.test(name))) {
    const code = path.basename(file, '.json');
    try {
      // The browser has its own copy of English, which would disagree with the server's pages.
      if (code === DEFAULT_LANGUAGE) throw new Error('English cannot be changed');
      languages.set(code, await readLanguage(path.join(folder, file), bundled[code]));
    } catch (error) {
      log.warn({ file }, `Ignoring a language file: ${messageOf(error)}`);
    }
  }
  return languages;
}

/** The percentage of the English strings that a language has. One without a singular, as Chinese is, needs no `_one`. */
function progressOf(code: string, language: Language, english: Language): number {
  const { pluralCategories } = new Intl.PluralRules(code.replace('_', '-')).resolvedOptions();
  const keys = ({ server, shell }: Language): string[] => keysOf({ server, shell });
  const wanted = keys(english).filter((key) => pluralCategories.includes('one') || !key.endsWith('_one'));
  const present = new Set(keys(language));
  return Math.floor((100 * wanted.filter((key) => present.has(key)).length) / wanted.length);
}

/** The bundled languages, and whatever the operator has put in the data folder. */
export async function loadLanguages(bundled: BundledLanguages, dataDir: string, log: Log): Promise<Languages> {
  const all = await readLanguages(bundled, path.join(dataDir, 'languages'), log);

  const i18n = createInstance();
  await i18n.init({
    resources: Object.fromEntries([...all].map(([code, { server }]) => [code, { translation: server }])),
    fallbackLng: DEFAULT_LANGUAGE,
    interpolation: { escapeValue: false },
  });

  const options = [...all].map(([value, language]) => ({
    label: language.label,
    value,
    progress: progressOf(value, language, bundled[DEFAULT_LANGUAGE]),
  }));

  // Most messages have no placeholder, and every reply has several.
  const known = new LRUCache<string, string>({
    max: 5000,
    memoMethod: (id) => i18n.t(id.slice(id.indexOf(' ') + 1), { lng: id.slice(0, id.indexOf(' ')) }),
  });
  const plain = (lng: string, key: string): string => known.memo(`${lng} ${key}`);

  return {
    has: (code) => all.has(code),
    options: () => options,
    bundle(code) {
      const language = all.get(code || DEFAULT_LANGUAGE);
      return language ? { ui: {}, shell: language.shell } : null;
    },
    translator(code) {
      const lng = all.has(code) ? code : DEFAULT_LANGUAGE;
      const translate = (key: string, values?: MessageValues): string => {
        if (!values) return plain(lng, key);
        const texts = Object.entries(values).map(([name, value]): [string, string | number] => [
          name,
          typeof value === 'object'
            ? translate(value.key, value.values)
            : typeof value === 'function'
              ? value(lng)
              : value,
        ]);
        return i18n.t(key, { lng, replace: Object.fromEntries(texts) });
      };
      translate.language = lng;
      return translate;
    },
  };
}
