// A stretch of the log, inverted in memory: the newest entries, or a segment on its way to the database.
import type { Analyzer } from '../text/analyzer';
import { headKey, tailKey } from '../text/spelling';
import { type Word, wordsIn } from '../text/words';
import type { Entry } from './entries';
import { countIn, placeIn, posting } from './postings';

/** A word in a title or a tag counts as this many in the text. */
const TITLE_WEIGHT = 3;

/** A term or a word takes as much memory as this many postings. */
const TERM_COST = 15;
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
  /** By each word as it is written, the postings of all its terms. */
  private readonly byWord = new Map<string, number[][]>();

  constructor(private readonly analyzer: Analyzer) {}

  add({ id, questionId, spaceId, isListed, title, tags, markdown }: Entry): IndexedPost {
    const length = this.read(title, TITLE_WEIGHT, true) + this.read(tags, TITLE_WEIGHT) + this.read(markdown, 1);
    const post = { id, questionId, spaceId, isListed, length };
    this.posts.push(post);
    this.cost += Math.ceil(markdown.length / CHARACTERS_PER_POSTING);
    return post;
  }

  /** Counts a text's terms for the next post, and gives its length. */
  private read(text: string, weight: number, hasPairs = false): number {
    const { analyzer } = this;
    let length = 0;
    let before: Word | undefined;
    for (const word of wordsIn(text)) {
      for (const list of this.byWord.get(word.text) ?? this.learn(word)) this.count(list, weight);
      const joined = analyzer.joined(before, word);
      if (joined) this.count(this.listIn(this.postings, joined), weight);
      const pair = hasPairs && analyzer.pair(before, word);
      if (pair) this.count(this.listIn(this.postings, pair), weight);
      length += weight;
      before = word;
    }
    return length;
  }

  private count(list: number[], weight: number): void {
    const place = this.posts.length;
    const last = list.at(-1);
    if (last !== undefined && placeIn(last) === place) {
      list[list.length - 1] = posting(place, countIn(last) + weight);
    } else {
      list.push(posting(place, weight));
      this.cost += 1;
    }
  }

  private learn({ text, isUnspaced }: Word): number[][] {
    const { exact, forms, parts } = this.analyzer.analyze(text);
    const lists = [...forms, ...parts.map(({ term }) => term)].map((term) => this.listIn(this.postings, term));
    this.byWord.set(text, lists);
    this.cost += TERM_COST;
    if (!isUnspaced && exact.length > 2)
      for (const key of [headKey(exact), tailKey(exact)]) this.listIn(this.wordLists, key).push(text.toLowerCase());
    return lists;
  }

  private listIn<Item>(lists: Map<string, Item[]>, key: string): Item[] {
    let list = lists.get(key);
    if (!list) {
      lists.set(key, (list = []));
      this.cost += TERM_COST;
    }
    return list;
  }
}
