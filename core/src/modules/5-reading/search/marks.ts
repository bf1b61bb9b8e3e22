// Asks a search plugin which words it has matched, since only it knows their forms.
import type { Mark, MarkRequest } from '@askloom/sdk/contract';
import type { Searcher } from '../../../host';
import type { Site } from '../../1-base/site';

/** The characters of one page's titles and texts that a plugin is sent. */
const MOST_CHARACTERS = 200_000;

export interface Wanted extends Omit<MarkRequest, 'texts'> {
  /** The plugin that has ranked the posts. */
  by?: Searcher;
}

/** The length to cut texts to, so that together they fit. What short ones do not need goes to the long ones. */
function longestAllowed(texts: string[]): number {
  let left = MOST_CHARACTERS;
  for (const [done, length] of texts
    .map((text) => text.length)
    .sort((a, b) => a - b)
    .entries()) {
    const share = Math.floor(left / (texts.length - done));
    if (length > share) return share;
    left -= length;
  }
  return MOST_CHARACTERS;
}

const splitsPair = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** In order, without those that overlap, leave the text or cut through a character. */
function soundMarks(text: string, marks: Mark[] = []): Mark[] {
  const sound: Mark[] = [];
  for (const mark of marks.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const { start, end } = mark;
    const fits = start >= (sound.at(-1)?.end ?? 0) && start < end && end <= text.length;
    if (fits && !splitsPair(text, start) && !splitsPair(text, end)) sound.push(mark);
  }
  return sound;
}

/** For each text its marks, which are none if the plugin fails. */
export async function findMarks(
  site: Site,
  { by, words, phrases }: Wanted,
  texts: string[],
  isAnyRestricted: boolean,
): Promise<Mark[][]> {
  if (words.length + phrases.length === 0 || texts.length === 0) return [];
  const marker = [by, site.plugins.hooks.searchByWords.at(-1)].find(
    (searcher) => searcher?.mark && (searcher.readsRestricted || !isAnyRestricted),
  );
  const length = longestAllowed(texts);
  const sent = texts.map((text) => text.slice(0, splitsPair(text, length) ? length - 1 : length));
  const marks = await marker?.mark?.promise({ words, phrases, texts: sent }).catch(() => undefined);
  return sent.map((text, place) => soundMarks(text, marks?.[place]));
}
