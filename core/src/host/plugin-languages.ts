// Reads a plugin's `locales`, which hold its own texts, and its `languages`, which translate the site and other plugins.
import { LANGUAGE_CODE, type LanguageFile, type Manifest, PLUGIN_FILES, type Strings } from '@askloom/sdk/contract';
import { messageOf } from '../kernel/errors';
import { checkLanguageFile, type LanguageFiles } from '../kernel/languages';

type Read = (name: string) => string;

const LOCALE_FILE = new RegExp(`^${PLUGIN_FILES.locales}/(${LANGUAGE_CODE})\\.json$`);

const MOST_CHARACTERS = 1_000_000;

/** Holds on to nothing but the value, whereas a reader holds all of an archive's files. */
function constant<Value>(value: Value): () => Value {
  return () => value;
}

function localeIn(read: Read, name: string): Strings {
  try {
    return JSON.parse(read(name).trim()) as Strings;
  } catch {
    throw new Error(`${name} is not JSON`);
  }
}

/** Files that have yet to be checked are read at once, and any others when they are needed. */
export function localesIn(names: string[], read: Read, { isChecked = false }): Map<string, () => Strings> {
  const locales = new Map<string, () => Strings>();
  for (const name of names) {
    const language = LOCALE_FILE.exec(name)?.[1];
    if (language) locales.set(language, isChecked ? () => localeIn(read, name) : constant(localeIn(read, name)));
  }
  return locales;
}

function languageIn(read: Read, code: string): LanguageFile {
  const name = `${PLUGIN_FILES.languages}/${code}.json`;
  try {
    const text = read(name);
    if (text.length > MOST_CHARACTERS) throw new Error('it has more than a million characters');
    const language = checkLanguageFile(code, text);
    // Texts that took each other in, in a circle, would overflow the stack in every request that needs one.
    if (JSON.stringify([language.server, language.shell]).includes('$t('))
      throw new Error("the site's texts cannot take in others with $t()");
    return language;
  } catch (error) {
    throw new Error(`${name} is not valid: ${messageOf(error)}`, { cause: error });
  }
}

export function languagesIn({ languages = [] }: Manifest, read: Read): LanguageFiles {
  return new Map(languages.map((code) => [code, constant(languageIn(read, code))]));
}
