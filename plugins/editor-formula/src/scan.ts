import { linesOf, type Line } from './lines';
import { LITERAL_START, literalEnds } from './literals';
import { isInlineFormula, runsIntoLiteral } from './plausible';

interface Formula {
  /** Offsets in the text, dollar signs included. */
  start: number;
  end: number;
  tex: string;
  display: boolean;
}

/** Only the very next sign can close a formula, so no stretch of text is searched twice for the same one. */
function nextUnescaped(text: string, sign: string, from: number): number {
  for (let at = from; at < text.length; at += text[at] === '\\' ? 2 : 1) {
    if (text.startsWith(sign, at)) return at;
  }
  return Infinity;
}

function startsLine(text: string, at: number, line: Line): boolean {
  let first = at;
  while (first > line.start && ' \t>'.includes(text.charAt(first - 1))) first -= 1;
  return first === line.start;
}

function withoutQuoteMarks(source: string, { quoteDepth }: Line): string {
  return source.replace(new RegExp(`\\n(?:[ \\t]*> ?){0,${quoteDepth}}`, 'g'), '\n');
}

function inlineAt(text: string, start: number, line: Line): Formula | undefined {
  const close = nextUnescaped(text, '$', start + 1);
  if (close >= (line.proseEnd ?? 0)) return undefined;

  const tex = withoutQuoteMarks(text.slice(start + 1, close), line);
  const before = text.slice(Math.max(0, start - 2), start);
  if (runsIntoLiteral(tex) || !isInlineFormula(before, tex, text.charAt(close + 1))) return undefined;
  return { start, end: close + 1, tex: tex.trim(), display: false };
}

/** It may run over what Markdown takes for new blocks, since lines of TeX begin with `+`, `-` or `=` too. */
function displayAt(text: string, start: number, line: Line): Formula | undefined {
  const close = nextUnescaped(text, '$$', start + 2);
  const opensLine = startsLine(text, start, line);
  if (close >= (opensLine ? text.length : line.containerEnd)) return undefined;

  const tex = withoutQuoteMarks(text.slice(start + 2, close), line);
  const isFenced = opensLine && /^[ \t]*\n/.test(tex) && /\n[ \t]*$/.test(tex);
  if (!tex.trim() || runsIntoLiteral(tex) || (!isFenced && /\n[ \t]*\n/.test(tex))) return undefined;
  return { start, end: close + 2, tex: tex.trim(), display: true };
}

const READERS: Record<string, typeof inlineAt> = { $: inlineAt, $$: displayAt };

/** The formulas between dollar signs in Markdown whose lines end with `\n`, in order. */
export function findFormulas(text: string): Formula[] {
  const formulas: Formula[] = [];
  const endOfLiteral = literalEnds(text);
  const marks = new RegExp(`\\$+|${LITERAL_START}`, 'gi');
  let mark = marks.exec(text);

  for (const line of linesOf(text)) {
    for (; mark && mark.index <= line.end; mark = marks.exec(text)) {
      if (line.proseEnd === undefined) {
        marks.lastIndex = line.end + 1;
        continue;
      }
      const formula = READERS[mark[0]]?.(text, mark.index, line);
      if (formula) formulas.push(formula);
      marks.lastIndex = formula?.end ?? endOfLiteral(mark, line.proseEnd);
    }
  }
  return formulas;
}
