const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** What `html` makes. Inside another `html` it is not escaped again. */
export class Html {
  constructor(private readonly text: string) {}

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** What `html` takes between its tags. Null, undefined and booleans give nothing. */
export type HtmlPart = Html | string | number | boolean | null | undefined | HtmlPart[];

function written(part: HtmlPart): string {
  if (Array.isArray(part)) return part.map(written).join('');
  if (part instanceof Html) return part.toString();
  if (part === null || part === undefined || typeof part === 'boolean') return '';
  return String(part).replace(/[&<>"']/g, (character) => ESCAPES[character] ?? character);
}

/** A template for a view's HTML, in which every value stays text: html`<li>${member.displayName}</li>`. */
export function html(texts: TemplateStringsArray, ...parts: HtmlPart[]): Html {
  return new Html(texts.reduce((whole, text, index) => whole + written(parts[index - 1]) + text));
}
