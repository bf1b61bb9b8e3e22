const FENCE = /^(?:[ \t>]|[*+-] |\d+[.)] )*(`{3,}(?![^`]*`)|~{3,})/;
const LIST_ITEM = /^ *(?:[*+-]|\d+[.)])[ \t]/;
const QUOTE_MARKS = /^(?: {0,3}> ?)*/;
const INLINE_CODE = /<(pre|code|kbd|samp)[\s>][^]*?(?:<\/\1>|$)|(?<![`\\])(`+)(?!`)(?:(?!\n\r?\n)[^])+?(?<!`)\2(?!`)/g;

interface Piece {
  text: string;
  isCode: boolean;
}

function blocksOf(markdown: string): Piece[] {
  const blocks: Piece[] = [];
  let [fence, isInList, mayIndent] = ['', false, true];
  for (const text of markdown.split(/(?<=\n)/)) {
    const line = text.replace(QUOTE_MARKS, '').replace(/^\t+/, (tabs) => '    '.repeat(tabs.length));
    const indent = line.search(/\S/);
    const isIndented: boolean = !fence && mayIndent && indent >= (isInList ? 8 : 4);
    const marks = isIndented ? '' : (FENCE.exec(text)?.[1] ?? '');
    const isCode = isIndented || Boolean(fence || marks);

    if (!fence) fence = marks;
    else if (marks.startsWith(fence) && text.replace(/[\s>]/g, '') === marks) fence = '';
    if ((!isCode || marks) && LIST_ITEM.test(line)) isInList = true;
    else if (indent === 0 && mayIndent) isInList = false;
    // An indented line that follows prose only continues it.
    mayIndent = isCode || indent < 0 || /^(#|<!--)/.test(line);

    const last = blocks.at(-1);
    if (last?.isCode === isCode) last.text += text;
    else blocks.push({ text, isCode });
  }
  return blocks;
}

/** Changes all of a Markdown text but its code, in which an address is an example and not a link. */
export async function rewriteMarkdownProse(
  markdown: string,
  rewrite: (prose: string) => string | Promise<string>,
): Promise<string> {
  let result = '';
  for (const { text, isCode } of blocksOf(markdown)) {
    let start = 0;
    for (const { 0: code, index } of isCode ? [] : text.matchAll(INLINE_CODE)) {
      result += (await rewrite(text.slice(start, index))) + code;
      start = index + code.length;
    }
    result += isCode ? text : await rewrite(text.slice(start));
  }
  return result;
}
