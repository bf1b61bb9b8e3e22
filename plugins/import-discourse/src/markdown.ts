// What needs a real Markdown parser: where code is, and where paragraphs are.
import markdownIt from 'markdown-it';

const parser = markdownIt({ html: true });
parser.core.ruler.enableOnly(['normalize', 'block']);

/** Noncharacters, which stand around the number of a piece of code while the text about it is changed. */
const [LINE, SPAN] = ['\uFDD0', '\uFDD1'];
const MARKED = /([\uFDD0\uFDD1])(\d+)\1/g;

const CODE_SPAN = /(?<![`\\])(`{1,9})(?!`)(?:[^\n]|\n(?!\s*\n))+?(?<!`)\1(?!`)/;
const CODE_TAGS = /\[code(?:=([\w+#-]*))?\]((?:(?!\[code[=\]]).)*?)\[\/code\]/;
const HTML_CODE = /<(?<element>pre|code)\b[^<>]*>(?:(?!<\k<element>\b).)*?<\/\k<element>>/;
/** One pattern, since whichever starts first holds the others as code. */
const CODE = new RegExp([CODE_SPAN, CODE_TAGS, HTML_CODE].map(({ source }) => source).join('|'), 'gis');

const rangesOf = (text: string, types: string[]): [number, number][] =>
  parser.parse(text, {}).flatMap(({ type, map }) => (map && types.includes(type) ? [map] : []));

function withHardBreaks(text: string): string {
  if (!/[^\n]\n[^\n]/.test(text)) return text;
  const lines = text.split('\n');
  for (const [start, end] of rangesOf(text, ['paragraph_open'])) {
    for (let at = start; at < end - 1; at++) {
      const line = lines[at]?.trimEnd() ?? '';
      if (!/(\\|<br ?\/?>)$/.test(line.slice(-6))) lines[at] = `${line}  `;
    }
  }
  return lines.join('\n');
}

/** Changes a text but not its code, which keeps its lines so that it can be quoted. */
export function changeProse(raw: string, change: (prose: string) => string, breaksLines: boolean): string {
  const pieces: string[] = [];
  const hide = (mark: string, code: string): string => mark + (pieces.push(code) - 1) + mark;
  const show = (mark: string, text: string): string =>
    text.replace(MARKED, (marked, own: string, index: string) =>
      own === mark ? (pieces[Number(index)] ?? '') : marked,
    );
  const hideLines = (code: string): string =>
    show(LINE, code)
      .split('\n')
      .map((line) => hide(LINE, line))
      .join('\n');

  function fromCodeTags(language: string | undefined, inner: string): string {
    const code = show(LINE, inner);
    const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
    const ticks = '`'.repeat(longest + 1);
    if (!code.includes('\n')) return hide(SPAN, longest ? `${ticks} ${code} ${ticks}` : ticks + code + ticks);
    const fence = ticks.padEnd(3, '`');
    return `\n${hideLines(`${fence}${language ?? ''}\n${code.replace(/^\n|\n$/g, '')}\n${fence}`)}\n`;
  }

  let text = raw.replace(/\r\n?/g, '\n').replace(/[\uFDD0\uFDD1]/g, '');
  if (/```|~~~| {4}|\t/.test(text)) {
    const lines = text.split('\n');
    for (const [start, end] of rangesOf(text, ['fence', 'code_block'])) {
      for (let at = start; at < end; at++) lines[at] = hide(LINE, lines[at] ?? '');
    }
    text = lines.join('\n');
  }
  text = text.replace(CODE, (found, ticks?: string, language?: string, tagged?: string) => {
    if (tagged !== undefined) return fromCodeTags(language, tagged);
    if (!ticks) return hideLines(found);
    return found.includes(LINE) ? found : hide(SPAN, found);
  });

  text = show(LINE, change(text));
  return show(SPAN, breaksLines ? withHardBreaks(text) : text);
}

export const plainText = (html: string): string =>
  parser.utils.unescapeAll(html.replace(/<[^<>]*>/g, '').replaceAll('\\', '\\\\')).trim();

export const escapeHtml = (text: string): string => parser.utils.escapeHtml(text);

export const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>&]/g, '\\$&');
