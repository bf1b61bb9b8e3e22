// Brings another site's content within this one's limits, so that it can be edited here, and loses none of its text.
import { lengthOf, LIMITS } from '@askloom/sdk/contract';
import { titleOf } from '../../../modules/3-content/questions';
import { slugFrom, type Version } from '../batch';
import type { Report } from '../report';
import { escapeText } from '../to-markdown';

const UNTAGGED = 'untagged';
const FENCE = /^ {0,3}(`{3,}|~{3,}).{0,30}$/gm;
/** The places to cut a text, the best first: after a paragraph, a line, a sentence, or a word that is outside any link. */
const CUTS = [/^[^]+\n\n/, /^[^]+\n/, /^[^]+[.!?。]\s(?![^[]*\])/, /^[^]+\s(?![^[]*\])/];

const exceeds = (text: string, max: number): boolean => text.length > max && lengthOf(text) > max;

/** At most so many characters, ending at the best place in their second half. */
function startOf(text: string, max: number): string {
  const start = Array.from(text.slice(0, 2 * max))
    .slice(0, max)
    .join('');
  const cuts = CUTS.flatMap((cut) => cut.exec(start) ?? []);
  return cuts.find(({ length }) => length > start.length / 2) ?? cuts.at(-1) ?? start;
}

/** The first line of the code block in which a text ends, if it ends in one. */
function openFenceIn(markdown: string): { line: string; marks: string } | undefined {
  let open: { line: string; marks: string } | undefined;
  for (const [line, marks = ''] of markdown.matchAll(FENCE)) {
    if (!open) open = { line, marks };
    else if (line.trim() === marks && marks.startsWith(open.marks)) open = undefined;
  }
  return open;
}

/** Cuts Markdown into pieces of at most so many characters. A code block is closed before a cut, and opened again after it. */
export function* piecesOf(markdown: string, max: number): Generator<string> {
  let rest = markdown;
  while (exceeds(rest.slice(0, 2 * max + 1), max)) {
    const start = startOf(rest, max - 20);
    const fence = openFenceIn(start);
    const isInCode = fence && fence.marks.length < 20 && start.length > 2 * fence.line.length + 2;
    rest = (isInCode ? `${fence.line}\n` : '') + rest.slice(start.length);
    if (start.trim()) yield start.trimEnd() + (isInCode ? `\n${fence.marks}` : '');
  }
  yield rest;
}

/** The start of a text that is too long, with a link to all of it. Undefined if it fits. */
export function abridged(markdown: string, max: number, link: string): string | undefined {
  if (!exceeds(markdown, max)) return undefined;
  const [start] = piecesOf(markdown, max - 1000);
  return `${start}\n\n[… full-text.md](${link})`;
}

const slugsOf = (names: string[] = []): string[] => [...new Set(names.filter((name) => name.trim()).map(slugFrom))];

/** The tags that a question with these gets. */
export function tagsFor(names?: string[]): string[] {
  const slugs = slugsOf(names);
  return slugs.length > 0 ? slugs.slice(0, LIMITS.tagsPerQuestion.max) : [UNTAGGED];
}

/** One version of a question or an article. What its title and tags cannot hold goes into its body. */
export function fitThread(given: Version, report?: Report): Required<Omit<Version, 'slug'>> {
  const whole = titleOf(given.title ?? '');
  const isLong = exceeds(whole, LIMITS.title.max);
  const slugs = slugsOf(given.tags);
  const spare = slugs.slice(LIMITS.tagsPerQuestion.max);
  const body = given.markdown?.trim() ? given.markdown : '';
  if (isLong) report?.fit(`titles over ${LIMITS.title.max} characters, shortened and repeated in full in the text`);
  else if (!body) report?.fit('empty texts, filled with their titles');
  if (!whole) report?.fit('empty titles, now "Untitled"');
  if (slugs.length === 0) report?.fit(`posts without a tag, now tagged "${UNTAGGED}"`);
  if (spare.length > 0)
    report?.fit(`posts with more than ${LIMITS.tagsPerQuestion.max} tags, of which the text lists the rest`);

  const title = isLong ? `${startOf(whole, LIMITS.title.max - 1).trimEnd()}…` : whole || 'Untitled';
  const closed = spare.length > 0 && openFenceIn(body);
  const parts = [
    (isLong || !body) && escapeText(whole || title),
    closed ? `${body}\n${closed.marks}` : body,
    escapeText(spare.join(', ')),
  ];
  return { title, tags: tagsFor(slugs), markdown: parts.filter(Boolean).join('\n\n') };
}
