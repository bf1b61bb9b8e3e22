function isWebAddress(text: string): boolean {
  if (!/^https?:\/\/[^\s/]/i.test(text)) return false;
  try {
    const { username, password, search, hash, pathname } = new URL(text);
    return !username && !password && !search && !hash && !pathname.includes('//');
  } catch {
    return false;
  }
}

/** The `format`s that the contract's schemas use. Each forgives the spaces that come with a paste. */
export const FORMATS = {
  email: (text: string): boolean => /^[^\s@<>,;"]+@[^\s@<>,;"]+$/.test(text.trim()),
  link: (text: string): boolean => /^https?:\/\/[^\s/]\S*$/i.test(text) && URL.canParse(text),
  username: (text: string): boolean => /^[a-z0-9._-]{2,30}$/i.test(text.trim()),
  'not-blank': (text: string): boolean => text.trim() !== '',
  'site-url': (text: string): boolean => isWebAddress(text.trim()),
  'sign-up-name': (text: string): boolean => /^[A-Za-z0-9._ -]{2,}$/.test(text.trim()),
} as const;

export type Format = keyof typeof FORMATS;

/** Persian and the Indic scripts spell words with U+200C and U+200D. Anywhere else they only make a look-alike. */
const STRAY_JOINERS = /(?<![^\P{L}\p{Script=Latin}]|\p{M})[\u200c\u200d]+|\u200c+(?![\p{L}\p{M}\u200d])/gu;

/** Marks of direction and the like, which come unseen with a paste. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/g;

/** A tag as typed, in the one form that is stored and compared. */
export function tagSlugOf(typed: string): string {
  return typed
    .replace(INVISIBLE, '')
    .replace(STRAY_JOINERS, '')
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/\s+/g, '-');
}

/** Letters and digits of any script with their marks and joiners, and `+ # - . _`. Separators alone name nothing. */
export function isTagSlug(slug: string): boolean {
  return /^[\p{L}\p{M}\p{N}\p{Join_Control}+#._-]+$/u.test(slug) && !/^[\p{Join_Control}._-]+$/u.test(slug);
}
