/** Where to cut, best first: after a paragraph, a line, a sentence or a word. */
const BREAKS = [/\n\n/g, /\n/g, /[.!?] |[。！？]/g, / /g];

/** The start of a text that fits. Bytes follow a model's tokens more closely than characters do, across scripts. */
function fitting(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text.slice(0, maxBytes + 1), new Uint8Array(maxBytes));
  const start = text.slice(0, read);
  if (read === text.length) return start;
  for (const pattern of BREAKS) {
    const last = [...start.matchAll(pattern)].at(-1);
    if (last && last.index > read / 2) return start.slice(0, last.index + last[0].length);
  }
  return start;
}

/** The first `most` pieces of a text, each of up to `maxBytes`. */
export function splitText(text: string, maxBytes: number, most = Infinity): string[] {
  const pieces: string[] = [];
  for (let rest = text.trim(); rest && pieces.length < most;) {
    const piece = fitting(rest, maxBytes);
    pieces.push(piece.trim());
    rest = rest.slice(piece.length).trimStart();
  }
  return pieces;
}

/** An image's address says nothing to a model, and takes the room of words that do. */
export function withoutImages(markdown: string): string {
  return markdown.replace(/!\[([^\]\n]{0,300})\]\([^)\n]{0,2000}\)/g, '$1');
}
