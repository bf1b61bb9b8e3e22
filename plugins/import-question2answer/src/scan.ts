// The syntax of MySQL's statements, in text that has a character for each byte.

/** What a scan returns if the text ends too early. */
export const UNFINISHED = -1;

const code = (character: string): number => character.charCodeAt(0);
const [APOSTROPHE, QUOTE, BACKTICK, BACKSLASH] = [code("'"), code('"'), code('`'), code('\\')];
const [OPEN, CLOSE, COMMA, SEMICOLON] = [code('('), code(')'), code(','), code(';')];
const [DASH, SLASH, HASH] = [code('-'), code('/'), code('#')];
const LINE_END = /[\r\n]/g;

const isQuote = (character: number): boolean =>
  character === APOSTROPHE || character === QUOTE || character === BACKTICK;

/** A doubled quote needs no care: it reads as two strings side by side. */
function endOfString(text: string, start: number): number {
  const quote = text.charAt(start);
  for (let at = text.indexOf(quote, start + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
    let before = at;
    while (quote !== '`' && text.charCodeAt(before - 1) === BACKSLASH) before--;
    if ((at - before) % 2 === 0) return at + 1;
  }
  return UNFINISHED;
}

/** `start` itself, if no comment begins there. */
export function endOfComment(text: string, start: number): number {
  if (text.startsWith('/*', start)) {
    const end = text.indexOf('*/', start + 2);
    return end < 0 ? UNFINISHED : end + 2;
  }
  if (!/^(#|--\s|---)/.test(text.slice(start, start + 3))) return start;
  LINE_END.lastIndex = start;
  return LINE_END.exec(text)?.index ?? UNFINISHED;
}

export function endOfStatement(text: string, start: number): number {
  for (let at = start; at !== UNFINISHED && at < text.length;) {
    const character = text.charCodeAt(at);
    if (character === SEMICOLON) return at + 1;
    const mayBeComment = character === DASH || character === SLASH || character === HASH;
    const end = isQuote(character) ? endOfString(text, at) : mayBeComment ? endOfComment(text, at) : at;
    at = end === at ? at + 1 : end;
  }
  return UNFINISHED;
}

/** The end of the list in parentheses that starts there. `items` gets its parts, as they are written. */
export function endOfList(text: string, start: number, items?: string[]): number {
  let [depth, itemStart] = [0, start + 1];
  for (let at = start; at !== UNFINISHED && at < text.length;) {
    const character = text.charCodeAt(at);
    if (character === OPEN) depth++;
    else if (depth === 1 && (character === COMMA || character === CLOSE)) {
      items?.push(text.slice(itemStart, at));
      itemStart = at + 1;
    }
    if (character === CLOSE && --depth === 0) return at + 1;
    at = isQuote(character) ? endOfString(text, at) : at + 1;
  }
  return UNFINISHED;
}
