import { countAmong, type LanguageFile, languageTagOf, type Strings } from '@askloom/sdk/contract';
import { createInstance } from 'i18next';
import { LRUCache } from 'lru-cache';
import type { MessageValues } from '../errors';
import { DEFAULT_LANGUAGE, overlay } from './files';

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

/** Each file goes over those before it, key by key. */
export function mergeLanguage(files: LanguageFile[]): Language {
  return {
    label: files.findLast(({ label }) => label)?.label ?? '',
    server: files.map(({ server = {} }) => server).reduce(overlay, {}),
    shell: files.map(({ shell = {} }) => shell).reduce(overlay, {}),
  };
}

/** A text with plural forms counts once, since languages differ in how many they have. */
function keysOf(strings: Strings, prefix = ''): string[] {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === 'string' ? prefix + key.replace(/_(one|other)$/, '') : keysOf(value, `${prefix}${key}.`),
  );
}

/** The percentage of the English texts that a language has. */
export function progressOf(language: Language, english: Language): number {
  const keys = ({ server, shell }: Language): Set<string> => new Set(keysOf({ server, shell }));
  const [wanted, present] = [keys(english), keys(language)];
  return Math.floor((100 * [...wanted].filter((key) => present.has(key)).length) / wanted.size);
}

/** A message that the language lacks comes in English. */
export function translatorOf(code: string, messages: Strings, english: Strings): Translate {
  const i18n = createInstance({
    lng: languageTagOf(code),
    fallbackLng: languageTagOf(DEFAULT_LANGUAGE),
    resources: {
      [languageTagOf(code)]: { translation: messages },
      [languageTagOf(DEFAULT_LANGUAGE)]: { translation: english },
    },
    initAsync: false,
    interpolation: { escapeValue: false },
  });
  void i18n.init();

  // Most messages have no placeholder, and every reply has several.
  const plain = new LRUCache<string, string>({ max: 2000, memoMethod: (key) => i18n.t(key) });
  const translate = (key: string, values?: MessageValues): string => {
    if (!values) return plain.memo(key);
    const texts = Object.entries(values).map(([name, value]): [string, string | number] => [
      name,
      typeof value === 'object'
        ? translate(value.key, value.values)
        : typeof value === 'function'
          ? value(code)
          : value,
    ]);
    return i18n.t(key, { count: countAmong(values), replace: Object.fromEntries(texts) });
  };
  translate.language = code;
  return translate;
}
