import { countAmong, languageTagOf, type Strings } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/ui';
import { createInstance, type i18n } from 'i18next';
import { english } from './english';

export const ENGLISH = 'en_US';

/** English is bundled. Any other language comes from the server, and falls back to it. */
export function createI18n(language = ENGLISH, strings?: Strings): i18n {
  const instance = createInstance();
  void instance.init({
    lng: languageTagOf(language),
    fallbackLng: languageTagOf(ENGLISH),
    resources: {
      [languageTagOf(language)]: { translation: strings ?? {} },
      [languageTagOf(ENGLISH)]: { translation: english },
    },
    // React escapes what it shows.
    interpolation: { escapeValue: false },
    initAsync: false,
  });
  return instance;
}

const MOST_REMEMBERED = 5000;
/** By language and namespace. */
const remembered = new WeakMap<i18n, Record<string, Map<string, string>>>();

/** A list asks for the same strings in every row, so the answers are remembered. */
export function translatorOf(instance: i18n, lng: string, ns = 'translation'): Translate {
  const all = remembered.get(instance) ?? {};
  remembered.set(instance, all);
  const known = (all[`${lng} ${ns}`] ??= new Map());
  return (key, values) => {
    const id = values ? key + JSON.stringify(values) : key;
    const before = known.get(id);
    if (before !== undefined) return before;
    if (known.size > MOST_REMEMBERED) known.clear();
    const text = instance.t(key, { lng, ns, count: countAmong(values), replace: values ?? {} });
    // A key comes back as it is while its strings have yet to arrive.
    if (text !== key) known.set(id, text);
    return text;
  };
}
