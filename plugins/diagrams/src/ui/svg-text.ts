const LONGEST = 300;

const CHARACTERS: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'" };

// Mermaid escapes every `<` and `>` that is not a tag's. The browser's own parser would report its style attributes.
function textsIn(svg: string, pattern: RegExp): string[] {
  return Array.from(svg.matchAll(pattern), ([, content = '']) =>
    content
      .replace(/<[^>]*>/g, ' ')
      .replace(/&([#\w]+);/g, (entity, name: string) => CHARACTERS[name] ?? entity)
      .replace(/\s+/g, ' ')
      .trim(),
  ).filter(Boolean);
}

/** What `accTitle` and `accDescr` say, or else the first of the diagram's labels. */
export function textOf(svg: string): string {
  const described = textsIn(svg, /<(?:title|desc) id="[^"]*">([^<]*)</g);
  if (described.length > 0) return described.join('. ');
  const labels = [...[...new Set(textsIn(svg, /<text\b[^>]*(?<!\/)>(.*?)<\/text>/gs))].join(', ')];
  return labels.slice(0, LONGEST).join('') + (labels.length > LONGEST ? '…' : '');
}
