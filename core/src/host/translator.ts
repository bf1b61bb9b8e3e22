import { countAmong, languageTagOf, type Strings } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/server';
import { createInstance } from 'i18next';

/** Reads a plugin's texts, by language. A key that none has is a text itself, and may have placeholders too. */
export function translatorOf(strings: Record<string, Strings>, language: string): Translate {
  const instance = createInstance({
    lng: languageTagOf(language),
    fallbackLng: 'en-US',
    resources: Object.fromEntries(
      Object.entries(strings).map(([code, translation]) => [languageTagOf(code), { translation }]),
    ),
    initAsync: false,
    nsSeparator: false,
    interpolation: { escapeValue: false },
  });
  void instance.init();
  return (key, values = {}) => instance.t(key, { replace: values, count: countAmong(values), defaultValue: key });
}
