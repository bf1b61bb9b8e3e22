import { isDeepStrictEqual } from 'node:util';
import { type PluginText, type Strings, textIn } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/server';
import { DEFAULT_LANGUAGE, overlay } from '../kernel/languages';
import { digest } from '../kernel/secrets';
import { translatorOf } from './translator';

/** A plugin's own `locales`, under what language files have translated of it. A language is read when it is first used. */
export class PluginTexts {
  /** Changes with the translations, and is undefined while there are none. */
  translationsHash?: string;
  private translations = new Map<string, Strings>();
  private readonly strings = new Map<string, Strings>();
  private readonly translators = new Map<string, Translate>();

  constructor(private readonly own: Map<string, () => Strings>) {}

  setTranslations(translations: Map<string, Strings>): void {
    if (isDeepStrictEqual(translations, this.translations)) return;
    this.translations = translations;
    this.translationsHash = translations.size > 0 ? digest(JSON.stringify([...translations])).slice(0, 12) : undefined;
    this.strings.clear();
    this.translators.clear();
  }

  get languages(): string[] {
    return [...new Set([...this.own.keys(), ...this.translations.keys()])];
  }

  isTranslatedInto(language: string): boolean {
    return this.translations.has(language);
  }

  in(language: string): Strings | undefined {
    const known = this.strings.get(language);
    if (known) return known;
    const [own, translated] = [this.own.get(language)?.(), this.translations.get(language)];
    const strings = translated ? overlay(own ?? {}, translated) : own;
    if (strings) this.strings.set(language, strings);
    return strings;
  }

  /** All that a translator needs: the wanted language if the plugin has it, and English. */
  forTranslator(wanted: string): { language: string; strings: Record<string, Strings> } {
    const language = this.in(wanted) ? wanted : DEFAULT_LANGUAGE;
    return {
      language,
      strings: Object.fromEntries([language, DEFAULT_LANGUAGE].map((code) => [code, this.in(code) ?? {}])),
    };
  }

  /** A text from a manifest or a route may be a key. If it is none, it is shown as it is. */
  translate(wanted: string, text: PluginText): string {
    if (typeof text === 'string')
      return textIn(this.in(wanted), text) ?? textIn(this.in(DEFAULT_LANGUAGE), text) ?? text;
    const { language, strings } = this.forTranslator(wanted);
    const translate = this.translators.get(language) ?? translatorOf(strings, language);
    this.translators.set(language, translate);
    try {
      return translate(text.key, text.values);
    } catch {
      // Its texts take each other in, in a circle. That must not fail a whole inbox.
      return text.key;
    }
  }
}
