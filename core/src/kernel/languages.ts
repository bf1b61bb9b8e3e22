import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Strings } from '@askloom/sdk/contract';
import { Type } from '@sinclair/typebox';
import { createInstance } from 'i18next';
import { messageOf, type MessageValues } from './errors';
import type { Log } from './log';
import { violationOf } from './validation';

export const DEFAULT_LANGUAGE = 'en_US';

export type Translate = (key: string, values?: MessageValues) => string;

/** One language: its own name for itself, the server's messages and the shell's strings. */
export interface Language {
  label: string;
  server: Strings;
  shell: Strings;
}

export interface Languages {
  has(code: string): boolean;
  options(): { label: string; value: string; progress: number }[];
  /** What the language calls reply with. Null for a language that the site lacks. */
  bundle(code: string): { ui: Strings; shell: Strings } | null;
  /** A message that the language lacks comes in English. */
  translator(code: string): Translate;
}

const LanguageFile = Type.Object({ label: Type.String(), server: Type.Object({}), shell: Type.Object({}) });

function keysOf(strings: Strings, prefix = ''): string[] {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === 'string' ? prefix + key : keysOf(value, `${prefix}${key}.`),
  );
}

/** Reads files such as `de_DE.json`. One that is broken is left out, and the log says why. */
async function readLanguages(folder: string, log: Log): Promise<Map<string, Language>> {
  const languages = new Map<string, Language>();
  const files = await readdir(folder).catch(() => []);
  for (const file of files.filter((name) => /^[a-z]{2,3}_[A-Z]{2}\.json$/.test(name))) {
    try {
      const content: unknown = JSON.parse((await readFile(path.join(folder, file), 'utf8')).trim());
      const violation = violationOf(LanguageFile, content);
      if (violation) throw new Error(violation);
      languages.set(path.basename(file, '.json'), content as Language);
    } catch (error) {
      log.warn({ file }, `Ignoring a language file: ${messageOf(error)}`);
    }
  }
  return languages;
}

/** English, and whatever the operator has put in the data folder. */
export async function loadLanguages(english: Language, dataDir: string, log: Log): Promise<Languages> {
  const added = await readLanguages(path.join(dataDir, 'languages'), log);
  added.delete(DEFAULT_LANGUAGE);
  const all = new Map([[DEFAULT_LANGUAGE, english], ...added]);

  const i18n = createInstance();
  await i18n.init({
    resources: Object.fromEntries([...all].map(([code, { server }]) => [code, { translation: server }])),
    fallbackLng: DEFAULT_LANGUAGE,
    interpolation: { escapeValue: false },
  });

  const wanted = keysOf({ server: english.server, shell: english.shell });
  const options = [...all].map(([value, { label, server, shell }]) => {
    const present = new Set(keysOf({ server, shell }));
    return {
      label,
      value,
      progress: Math.floor((100 * wanted.filter((key) => present.has(key)).length) / wanted.length),
    };
  });

  return {
    has: (code) => all.has(code),
    options: () => options,
    bundle(code) {
      const language = all.get(code || DEFAULT_LANGUAGE);
      return language ? { ui: {}, shell: language.shell } : null;
    },
    translator(code) {
      const lng = all.has(code) ? code : DEFAULT_LANGUAGE;
      const translate: Translate = (key, values = {}) => {
        const texts = Object.entries(values).map(([name, value]): [string, string | number] => [
          name,
          typeof value === 'object' ? translate(value.key, value.values) : value,
        ]);
        return i18n.t(key, { lng, replace: Object.fromEntries(texts) });
      };
      return translate;
    },
  };
}
