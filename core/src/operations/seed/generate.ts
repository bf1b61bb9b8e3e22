import { Random } from './random';
import * as words from './vocabulary';
import type { Subject } from './vocabulary';

export interface GeneratedPost {
  /** Members are numbered from 0. */
  author: number;
  markdown: string;
  votes: Map<number, 1 | -1>;
}

export interface GeneratedThread {
  title: string;
  tags: string[];
  views: number;
  question: GeneratedPost;
  answers: GeneratedPost[];
  acceptedIndex?: number;
}

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function filled(random: Random, subject: Subject, template: string): string {
  const name = `${random.pickSkewed(words.THINGS)}s`;
  const fillers: Record<string, () => string> = {
    SUBJECT: () => subject.name,
    THING: () => random.pickSkewed(words.THINGS),
    QUALITY: () => random.pickSkewed(words.QUALITIES),
    VERB: () => random.pickSkewed(words.VERBS),
    SYMPTOM: () => random.pickSkewed(words.SYMPTOMS),
    OCCASION: () => random.pickSkewed(words.OCCASIONS),
    COUNT: () => String(2 + random.skewed(900)),
    NAME: () => name,
  };
  const text = template.replace(new RegExp(Object.keys(fillers).join('|'), 'g'), (slot) => fillers[slot]?.() ?? slot);
  return text.replace(/\b([Aa]) (?=\*?[aeio])/g, '$1n ');
}

function bodyOf(random: Random, subject: Subject, sentences: string[]): string {
  const write = (templates: string[]): string => filled(random, subject, random.pick(templates));
  const distinct = (count: number, templates: string[]): string[] =>
    [...new Set(random.several(count, () => random.pick(templates)))].map((template) => write([template]));
  const paragraph = (): string => distinct(random.between(1, 4), sentences).join(' ');
  const steps = (marker: string): string =>
    words.STEPS.slice(random.between(0, 2))
      .map((step) => write([step]))
      .map((step) => `${marker} ${capitalized(step)}`)
      .join('\n');

  const blocks = [paragraph()];
  if (random.chance(0.55)) blocks.push(`\`\`\`${subject.language}\n${write(subject.code)}\n\`\`\``);
  if (random.chance(0.3)) blocks.push(steps(random.pick(['-', '1.'])));
  if (random.chance(0.12)) blocks.push(`> ${write(['Error: the QUALITY THING SYMPTOM (code COUNT)'])}`);
  return [...blocks, ...random.several(random.skewed(4), paragraph)].join('\n\n');
}

function postOf(random: Random, members: number, author: number, markdown: string): GeneratedPost {
  const voters = random
    .several(random.skewed(9), () => random.between(0, members - 1))
    .filter((voter) => voter !== author);
  return { author, markdown, votes: new Map(voters.map((voter) => [voter, random.chance(0.9) ? 1 : -1])) };
}

/** The same number, among the same members, always gives the same thread. */
export function generateThread(number: number, members: number): GeneratedThread {
  const random = new Random(number);
  const subject = random.pickSkewed(words.SUBJECTS);
  const title = capitalized(filled(random, subject, random.pick(words.TITLES)));
  const tags = new Set([subject.tag, ...random.several(random.between(0, 3), () => random.pickSkewed(words.THEMES))]);
  const question = postOf(random, members, random.between(0, members - 1), bodyOf(random, subject, words.ASKING));

  // A few members write most of the answers, and nobody answers a question twice.
  const answerers = new Set(
    random.several(random.chance(0.15) ? 0 : random.between(1, 6), () => random.skewed(members)),
  );
  const answers = [...answerers].map((author) =>
    postOf(random, members, author, bodyOf(random, subject, words.ANSWERING)),
  );
  const acceptedIndex = answers.length > 0 && random.chance(0.55) ? random.skewed(answers.length) : undefined;
  return { title, tags: [...tags], views: 3 + random.skewed(4000), question, answers, acceptedIndex };
}

export function generateHandle(number: number): string {
  const { HANDLE_STARTS: starts, HANDLE_ENDS: ends } = words;
  const round = Math.floor(number / (starts.length * ends.length));
  return `${starts[number % starts.length]}-${ends[number % ends.length]}${round || ''}`;
}
