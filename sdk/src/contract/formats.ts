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

/** A tag as typed, in the one form that is stored and compared. */
export function tagSlugOf(typed: string): string {
  return typed.normalize('NFC').trim().toLowerCase().replace(/\s+/g, '-');
}

/** Letters and digits of any script, and `+ # - . _`. Separators alone name nothing. */
export function isTagSlug(slug: string): boolean {
  return /^[\p{L}\p{M}\p{N}+#._-]+$/u.test(slug) && !/^[._-]+$/.test(slug);
}
