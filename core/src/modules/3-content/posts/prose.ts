const VERBATIM = /^<(\/?)(?:a|code|pre|kbd|samp)\b/;

/** Rewrites the text of sanitised HTML, outside links and code. */
export function rewriteProse(html: string, rewrite: (text: string) => string): string {
  let depth = 0;
  const parts = html.split(/(<[^>]*>)/).map((part, index) => {
    if (index % 2 === 0) return depth === 0 ? rewrite(part) : part;
    const verbatim = VERBATIM.exec(part);
    if (verbatim) depth += verbatim[1] ? -1 : 1;
    return part;
  });
  return parts.join('');
}

/** What a pattern's first group captures, each once. */
export function captured(text: string, pattern: RegExp): string[] {
  return [...new Set(Array.from(text.matchAll(pattern), ([, it = '']) => it))];
}

/** The same, outside links and code. */
export function capturedInProse(html: string, pattern: RegExp): string[] {
  const texts: string[] = [];
  rewriteProse(html, (text) => {
    texts.push(text);
    return text;
  });
  return captured(texts.join(' '), pattern);
}
