import type { Strings } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/server';
import { createInstance } from 'i18next';

const localeOf = (language: string): string => language.replace('_', '-');

/** Reads a plugin's texts, by language. A key that none has is a text itself, and may have placeholders too. */
export function translatorOf(strings: Record<string, Strings>, language: string): Translate {
  const instance = createInstance({
    lng: localeOf(language),
    fallbackLng: 'en-US',
    resources: Object.fromEntries(
      Object.entries(strings).map(([code, translation]) => [localeOf(code), { translation }]),
    ),
    initAsync: false,
    nsSeparator: false,
    interpolation: { escapeValue: false },
  });
  void instance.init();
  return (key, values = {}) => instance.t(key, { replace: values, count: values.count as number, defaultValue: key });
}
