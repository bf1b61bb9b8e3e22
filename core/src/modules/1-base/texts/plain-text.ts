const CHARACTERS: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

const BREAKS = /<\/?(?:p|div|br|hr|li|pre|blockquote|h\d|t[dh]|d[td]|summary)\b[^>]*>/g;

/** The words of sanitised HTML on one line. Patterns are enough, because the sanitiser escapes every other `<`. */
export function plainTextOf(html: string): string {
  return html
    .replace(BREAKS, ' ')
    .replace(/<[^>]*>/g, '')
    .replace(/&(?:amp|lt|gt|quot);/g, (entity) => CHARACTERS[entity] ?? entity)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/**
 * The same for people to read. Beside right-to-left words, code is set between Unicode's isolates, which are plain
 * text's `dir="ltr"`: without them `--force` reads `force--`. Other texts get no such characters.
 */
export function shownTextOf(html: string): string {
  if (!RIGHT_TO_LEFT.test(html)) return plainTextOf(html);
  return plainTextOf(
    html.replace(/<(\/?)(?:code|kbd|samp)\b[^>]*>/g, (_tag, closes) => (closes ? '\u2069' : '\u2066')),
  );
}
