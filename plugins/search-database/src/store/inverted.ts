// A stretch of the log, inverted in memory: the newest entries, or a segment on its way to the database.
import type { Analyzer } from '../text/analyzer';
import { headKey, tailKey } from '../text/spelling';
import { type Word, wordsIn } from '../text/words';
import type { Entry } from './entries';
import { posting } from './postings';

/** A word in a title or a tag counts as this many in the text. */
const TITLE_WEIGHT = 3;

/** A term takes as much memory as this many postings. */
const TERM_COST = 12;
/** Reading this many characters counts as one posting, so that a segment's time is bounded like its memory. */
const CHARACTERS_PER_POSTING = 10;

export interface IndexedPost extends Pick<Entry, 'id' | 'questionId' | 'spaceId' | 'isListed'> {
  /** In words, weighted like the counts of its terms. */
  length: number;
}

export class Inverted {
  readonly posts: IndexedPost[] = [];
  /** By term. They name posts by their place in `posts`. */
  readonly postings = new Map<string, number[]>();
  /** The words, by how they start and by how they end. */
  readonly wordLists = new Map<string, string[]>();
  /** What it takes to make all this, in postings. */
  cost = 0;
  private readonly words = new Set<string>();

  constructor(private readonly analyzer: Analyzer) {}

  add({ id, questionId, spaceId, isListed, title, tags, markdown }: Entry): IndexedPost {
    const { analyzer } = this;
    const counts = new Map<string, number>();
    let length = 0;
    const read = (text: string, weight: number, hasPairs = false): void => {
      const count = (term?: string): unknown => term && counts.set(term, (counts.get(term) ?? 0) + weight);
      let before: Word | undefined;
      for (const word of wordsIn(text)) {
        const { exact, forms, parts } = analyzer.analyze(word.text);
        for (const form of forms) count(form);
        for (const { term } of parts) count(term);
        count(analyzer.joined(before, word));
        if (hasPairs) count(analyzer.pair(before, word));
        if (!word.isUnspaced) this.list(word.text.toLowerCase(), exact);
        length += weight;
        before = word;
      }
    };
    read(title, TITLE_WEIGHT, true);
    read(tags, TITLE_WEIGHT);
    read(markdown, 1);

    for (const [term, count] of counts) this.append(this.postings, term, posting(this.posts.length, count));
    const post = { id, questionId, spaceId, isListed, length };
    this.posts.push(post);
    this.cost += Math.ceil(markdown.length / CHARACTERS_PER_POSTING);
    return post;
  }

  private list(word: string, exact: string): void {
    if (exact.length < 3 || this.words.has(word)) return;
    this.words.add(word);
    this.cost += TERM_COST;
    for (const key of [headKey(exact), tailKey(exact)]) this.append(this.wordLists, key, word);
  }

  private append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
    const list = lists.get(key);
    if (list) list.push(item);
    else lists.set(key, [item]);
    this.cost += list ? 1 : TERM_COST;
  }
}
