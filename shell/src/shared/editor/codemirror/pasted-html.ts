// What word processors, spreadsheets, browsers and IDEs put on the clipboard, as plain HTML.

const TAG = /<[a-z](?:"[^"]*"|'[^']*'|[^"'<>])*>/gi;
const MONOSPACE = /font(-family)?:[^;]*(mono|consolas|courier|menlo|monaco)/i;
const FORMATTING =
  'a[href], b, strong, i, em, s, del, code, h1, h2, h3, h4, h5, h6, li, blockquote, td + td, tr + tr, p + p, pre';

/** Google Docs and others mark words with a style alone. */
const MARKS = {
  strong: /(?<!-)font-weight:\s*(bold|[6-9]00)/,
  em: /(?<!-)font-style:\s*italic/,
  del: /text-decoration[\w-]*:[^;]*line-through/,
};

const styleOf = (element: Element): string => element.getAttribute('data-style') ?? '';

/** The page's policy forbids styles even in a document that is only parsed, so they go by another name. */
function parse(html: string): HTMLElement {
  const inert = html
    .replace(TAG, (tag) => tag.replace(/\sstyle\s*=/gi, ' data-style='))
    .replace(/<(\/?)style\b/gi, '<$1noembed');
  const { body } = new DOMParser().parseFromString(inert, 'text/html');
  for (const unseen of body.querySelectorAll('noembed, script, title, button, svg')) unseen.remove();
  return body;
}

/** An IDE colours its code, and may make keywords bold, but sets all of it in a fixed-width font. */
function hasProse(node: Node): boolean {
  if (!(node instanceof Element)) return node instanceof Text && node.data.trim() !== '';
  return node.tagName !== 'PRE' && !MONOSPACE.test(styleOf(node)) && [...node.childNodes].some(hasProse);
}

function markByStyle(body: HTMLElement): void {
  for (const bold of body.querySelectorAll('b'))
    if (/(?<!-)font-weight:\s*(normal|400)/.test(styleOf(bold))) bold.replaceWith(...bold.childNodes);
  for (const span of body.querySelectorAll('span:not(:is(pre, code, h1, h2, h3, h4, h5, h6, b, strong, i, em) *)')) {
    for (const [name, pattern] of Object.entries(MARKS)) {
      if (!pattern.test(styleOf(span))) continue;
      const mark = body.ownerDocument.createElement(name);
      mark.append(...span.childNodes);
      span.append(mark);
    }
  }
}

/** Word writes a list as paragraphs that each start with a bullet or a number. */
function gatherWordLists(body: HTMLElement): void {
  for (const paragraph of body.querySelectorAll('p[data-style*="mso-list:"]')) {
    const marker = paragraph.querySelector('[data-style*="Ignore"]');
    if (!marker) continue;
    const name = /\w[.)]/.test(marker.textContent) ? 'ol' : 'ul';
    marker.remove();
    const previous = paragraph.previousElementSibling;
    const list = previous?.localName === name ? previous : body.ownerDocument.createElement(name);
    list.appendChild(body.ownerDocument.createElement('li')).append(...paragraph.childNodes);
    paragraph.replaceWith(list);
  }
}

/** Undefined where the clipboard's plain text says as much, as it does for code and for a single cell. */
export function formattedTextIn(html: string): HTMLElement | undefined {
  const body = parse(html);
  if (!hasProse(body)) return undefined;
  markByStyle(body);
  gatherWordLists(body);
  return body.querySelector(FORMATTING) ? body : undefined;
}
