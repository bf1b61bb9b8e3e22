import { DAY } from '../../../kernel/clock';
import { invalid } from '../../../kernel/errors';
import { cookieFor, cookieIn } from '../../../kernel/http';
import { DEFAULT_LANGUAGE } from '../../../kernel/languages';
import type { Site } from './site';

/** Stands for no choice of one's own, as in Apache Answer's API. */
export const NO_CHOICE = 'Default';

const COOKIE = 'language';
/** The longest that browsers keep a cookie. */
const KEPT_MS = 400 * DAY;

/** The setting, or English if that language has gone with its plugin or its file. */
export function siteLanguage({ languages, settings }: Site): string {
  return languages.orEnglish(settings.current.interface.language);
}

/** A member's own language, while the site has it. */
export function chosenLanguage(
  site: Site,
  { language }: { language: string | null },
  otherwise = siteLanguage(site),
): string {
  return language && site.languages.has(language) ? language : otherwise;
}

/** The language that was chosen in a browser, or else the one that it asks for if the site allows that, or else the site's. */
export function browserLanguage(site: Site, accepted: string, cookies?: string): string {
  // Many browsers ask for English whatever their owners speak, which should not undo the site's choice of another.
  const followsBrowser = site.settings.current.interface.detect_language && accepted !== DEFAULT_LANGUAGE;
  const wishes = [cookieIn(cookies, COOKIE), followsBrowser ? accepted : undefined];
  return wishes.find((code) => code && site.languages.has(code)) ?? siteLanguage(site);
}

/** What a new account starts with, so that its mail is in the language that its owner signed up in. Null follows the site. */
export function newcomersLanguage(
  site: Site,
  { language = '', cookies }: { language?: string; cookies?: string },
): string | null {
  const shown = browserLanguage(site, language, cookies);
  return shown === siteLanguage(site) ? null : shown;
}

export function ensureOffered({ languages }: Site, language: string): void {
  if (language !== NO_CHOICE && !languages.has(language)) throw invalid('language', 'validation.language');
}

/** Keeps a choice in the browser, or forgets it. */
export function languageCookie({ settings }: Site, language: string): string {
  return cookieFor(settings.current.general.site_url, COOKIE, language, language === NO_CHOICE ? 0 : KEPT_MS);
}
