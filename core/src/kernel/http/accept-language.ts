import type { Express, Request } from 'express';
import type { Languages } from '../languages';

/** Browsers send a few. */
const MOST_TAGS = 10;

export function offerLanguages(app: Express, languages: Languages): void {
  app.locals.languages = languages;
}

/** The site's best match for `Accept-Language`. Without one, the first language there, which a plugin may have. */
export function languageAskedBy(request: Request): string {
  const header = request.headers['accept-language'];
  if (!header || header === '*') return '';
  const languages = request.app.locals.languages as Languages;
  // What the shell and Apache Answer's clients send needs no parsing.
  const exact = header.replace('-', '_');
  if (languages.has(exact)) return exact;
  const tags = request.acceptsLanguages().slice(0, MOST_TAGS);
  return languages.match(tags) ?? /^[\w-]*/.exec(tags[0] ?? '')?.[0].replace('-', '_') ?? '';
}
