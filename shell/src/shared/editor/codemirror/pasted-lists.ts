// The lists of word processors, as HTML nests them.

/** Word writes a list as paragraphs that each have a level, and start with a bullet or a number. */
function gatherWordLists(body: HTMLElement): void {
  /** The list that is open at each level. */
  let open: HTMLElement[] = [];
  for (const paragraph of body.querySelectorAll('p[data-style*="mso-list:"]')) {
    const marker = paragraph.querySelector('[data-style*="Ignore"]');
    if (!marker) continue;
    marker.remove();
    if (paragraph.previousElementSibling !== open[0]) open = [];
    const [, level = 1] = /\blevel([1-9])/.exec(paragraph.getAttribute('data-style') ?? '') ?? [];
    const depth = Math.min(Number(level) - 1, open.length);
    const name = /\w[.)]/.test(marker.textContent) ? 'ol' : 'ul';

    let list = open[depth];
    if (list?.localName !== name) {
      list = body.ownerDocument.createElement(name);
      list.setAttribute('start', /(\d+)[.)]\s*$/.exec(marker.textContent)?.[1] ?? '1');
      if (depth === 0) paragraph.before(list);
      else open[depth - 1]?.lastElementChild?.append(list);
    }
    open = [...open.slice(0, depth), list];
    list.appendChild(body.ownerDocument.createElement('li')).append(...paragraph.childNodes);
    paragraph.remove();
  }
}

export function nestLists(body: HTMLElement): void {
  gatherWordLists(body);
  // Google Docs wraps each item in a paragraph, and puts an inner list after its item rather than in it.
  for (const paragraph of body.querySelectorAll('li > p:only-child')) paragraph.replaceWith(...paragraph.childNodes);
  for (const inner of body.querySelectorAll(':is(ol, ul) > li ~ :is(ol, ul)'))
    inner.previousElementSibling?.append(inner);
}
