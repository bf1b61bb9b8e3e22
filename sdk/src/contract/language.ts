import type { Strings } from './page';

/** The pattern of a language's code, such as `de_DE`. */
export const LANGUAGE_CODE = '[a-z]{2,3}_[A-Z]{2}';

/** The global in which a page gets the strings of any language but English. */
export const STRINGS_GLOBAL = 'askloomStrings';

/** A file such as `languages/de_DE.json`. Whatever it lacks comes from another file of that language, or in English. */
export interface LanguageFile {
  /** The name that people choose the language by. It is offered once one of its files has a label. */
  label?: string;
  /** The API's messages, and mail. */
  server?: Strings;
  /** The pages, and the wizard. */
  shell?: Strings;
  /** By slug, with the keys of that plugin's `locales`. */
  plugins?: Record<string, Strings>;
}

/** `de_DE` as HTML and plural rules write it. */
export function languageTagOf(language: string): string {
  return language.replace('_', '-');
}

/** For `Intl`'s numbers and dates. It has the digits that fill a text's placeholders, and the site's calendar. */
export function localeOf(language: string): string {
  return `${languageTagOf(language)}-u-ca-gregory-nu-latn`;
}

/** The number that picks a text's plural form: `count`, or else the only number among its values. */
export function countAmong(values: Record<string, unknown> = {}): number | undefined {
  const numbers = ('count' in values ? [values.count] : Object.values(values)).filter((one) => typeof one === 'number');
  return numbers.length === 1 ? numbers[0] : undefined;
}
