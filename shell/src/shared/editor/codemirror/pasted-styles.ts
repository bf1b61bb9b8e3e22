// What a pasted element says with its style alone, as the elements that Markdown has a form for.

const MONOSPACE = /font(-family)?:[^;]*(mono|consolas|courier|menlo|monaco)/i;
const BLOCKS = 'p, div, pre, ul, ol, li, table, tbody, tr, td, th, blockquote, h1, h2, h3, h4, h5, h6';

/** From the innermost to the outermost. */
const MARKS = {
  del: { style: /text-decoration[\w-]*:[^;]*line-through/, tags: 's, strike' },
  em: { style: /(?<!-)font-style:\s*italic/, tags: 'i' },
  strong: { style: /(?<!-)font-weight:\s*(bold|[6-9]00)/, tags: 'b' },
};

const styleOf = (element: Element): string => element.getAttribute('data-style') ?? '';

const isMonospace = (element: Element): boolean =>
  MONOSPACE.test(`${styleOf(element)};font:${element.getAttribute('face') ?? ''}`);

const isBlank = (node: Node): boolean => !node.textContent?.trim();

/** An IDE colours its code, and may make keywords bold, but sets all of it in a fixed-width font. */
export function hasProse(node: Node): boolean {
  if (!(node instanceof Element)) return node instanceof Text && !isBlank(node);
  return node.tagName !== 'PRE' && !isMonospace(node) && [...node.childNodes].some(hasProse);
}

function textsIn(root: Element): Text[] {
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  return texts;
}

function keepsWhiteSpace({ parentElement }: Text): boolean {
  const styled = parentElement?.closest('[data-style*="white-space"]');
  return Boolean(styled && /white-space(-collapse)?:\s*(pre|break-spaces)/.test(styleOf(styled)));
}

/** Moves an element's content into a new element. */
function contentAs(name: string, element: Element): HTMLElement {
  const wrapper = element.ownerDocument.createElement(name);
  wrapper.append(...element.childNodes);
  return wrapper;
}

/** Markdown drops a line's indentation unless it is made of no-break spaces. */
export function keepLines(body: HTMLElement): void {
  for (const text of textsIn(body)) {
    if (!text.data.includes('\n') || !keepsWhiteSpace(text) || text.parentElement?.closest('pre')) continue;
    const isBetweenBlocks = [text.previousElementSibling, text.nextElementSibling].some((it) => it?.matches(BLOCKS));
    if (isBlank(text) && isBetweenBlocks) continue;
    const [first = '', ...lines] = text.data.split('\n');
    const kept = body.ownerDocument.createDocumentFragment();
    kept.append(first);
    for (const line of lines) {
      const indented = line.replace(/^[ \t]+/, (indent) => indent.replaceAll('\t', '    ').replaceAll(' ', '\u00a0'));
      kept.append(body.ownerDocument.createElement('br'), indented);
    }
    text.replaceWith(kept);
  }
}

function codeIn(line: Element): string {
  for (const text of textsIn(line)) if (!keepsWhiteSpace(text)) text.data = text.data.replace(/[ \t\r\n]+/g, ' ');
  for (const lineBreak of line.querySelectorAll('br')) lineBreak.replaceWith('\n');
  return line.textContent.replaceAll('\u00a0', ' ').trimEnd();
}

/** A word processor has no code blocks, so people set a paragraph for each line in a fixed-width font. */
export function gatherCode(body: HTMLElement): void {
  const isLine = (element: Element): boolean =>
    element.matches('p, div, br') && !element.querySelector(`${BLOCKS}, img`);
  for (const first of body.querySelectorAll(':is(p, div):not(:is(pre, td, th) *)')) {
    if (!first.isConnected || !isLine(first) || isBlank(first) || hasProse(first)) continue;
    const lines = [first];
    for (let next = first.nextSibling; next && !hasProse(next); next = next.nextSibling) {
      if (!(next instanceof Element)) continue;
      if (!isLine(next)) break;
      lines.push(next);
    }
    const block = body.ownerDocument.createElement('pre');
    block.textContent = lines.map(codeIn).join('\n').trimEnd();
    first.before(block);
    for (const line of lines) line.remove();
  }
}

export function markByStyle(body: HTMLElement): void {
  for (const bold of body.querySelectorAll('b'))
    if (/(?<!-)font-weight:\s*(normal|400)/.test(styleOf(bold))) bold.replaceWith(...bold.childNodes);
  for (const span of body.querySelectorAll('span:not(:is(pre, code, h1, h2, h3, h4, h5, h6) *)')) {
    for (const [name, { style, tags }] of Object.entries(MARKS))
      if (style.test(styleOf(span)) && !span.closest(`${name}, ${tags}`)) span.append(contentAs(name, span));
  }
}

/** A word may be cut into several spans, and `**Hel****lo**` is not bold. */
export function joinMarks(body: HTMLElement): void {
  for (const span of body.querySelectorAll('span, font')) span.replaceWith(...span.childNodes);
  body.normalize();
  for (const [name, { tags }] of Object.entries(MARKS))
    for (const mark of body.querySelectorAll(tags)) mark.replaceWith(contentAs(name, mark));
  for (const mark of body.querySelectorAll('strong, em, del, code:not(pre *)')) {
    const before = mark.previousSibling;
    if (before?.nodeName !== mark.nodeName) continue;
    (before as Element).append(...mark.childNodes);
    mark.remove();
  }
}
