import type { MessageValues } from '../../../kernel/errors';
import type { Site } from '../site';

/** The wording of one kind of mail, in the receiver's language if they chose one, and else in the site's. */
export function mailTranslator(
  { settings, languages }: Site,
  kind: string,
  preferred: string | null,
  values: MessageValues = {},
): { language: string; say: (part: string, more?: MessageValues) => string } {
  const { general, interface: locale } = settings.current;
  const language = preferred && languages.has(preferred) ? preferred : locale.language;
  const t = languages.translator(language);
  return {
    language: t.language,
    say: (part, more) => t(`mail.${kind}.${part}`, { site: general.name, ...values, ...more }),
  };
}
