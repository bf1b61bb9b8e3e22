const CHARACTERS: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

const BREAKS = /<\/?(?:p|div|br|hr|li|pre|blockquote|h\d|t[dh]|d[td]|summary)\b[^>]*>/g;

/** The words of sanitised HTML on one line. Patterns are enough, because the sanitiser escapes every other `<`. */
export function plainTextOf(html: string): string {
  return html
    .replace(BREAKS, ' ')
    .replace(/<[^>]*>/g, '')
    .replace(/&(?:amp|lt|gt|quot);/g, (entity) => CHARACTERS[entity] ?? entity)
    .replace(/\s+/g, ' ')
    .trim();
}
