import { languageTagOf, type Strings } from '@askloom/sdk/contract';
import type { i18n } from 'i18next';

/** Changes the language of the open page. */
export async function switchLanguage(instance: i18n, language: string, strings: Strings): Promise<void> {
  instance.addResourceBundle(languageTagOf(language), 'translation', strings);
  await instance.changeLanguage(languageTagOf(language));
  Object.assign(document.documentElement, { lang: instance.language, dir: instance.dir() });
}
