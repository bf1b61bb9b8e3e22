import type { MessageValues } from '../../../kernel/errors';
import { chosenLanguage, type Site } from '../site';

/** The wording of one kind of mail, in the receiver's language if they chose one, and else in the site's. */
export function mailTranslator(
  site: Site,
  kind: string,
  preferred: string | null,
  values: MessageValues = {},
): { language: string; say: (part: string, more?: MessageValues) => string } {
  const { general } = site.settings.current;
  const language = chosenLanguage(site, { language: preferred });
  const t = site.languages.translator(language);
  return {
    language,
    say: (part, more) => t(`mail.${kind}.${part}`, { site: general.name, ...values, ...more }),
  };
}
