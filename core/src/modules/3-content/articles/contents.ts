import type { Heading } from '@askloom/sdk/contract';
import { outlineOf } from '../posts';

const MOST_HEADINGS = 200;

/** An article's table of contents, and its HTML with the anchors. Writers start at `#` or at `##` as they please. */
export function withContents(stored: string, id: number): { html: string; contents: Heading[] } {
  const { html, headings } = outlineOf(stored, id, MOST_HEADINGS);
  const worded = headings.filter(({ text }) => text !== '');
  const [first, second] = [...new Set(worded.map(({ level }) => level))].sort((a, b) => a - b);
  const contents = worded
    .filter(({ level }) => level === first || level === second)
    .map(({ id: anchor, level, text }) => ({ anchor, text, is_nested: level === second }));
  return { html, contents };
}
