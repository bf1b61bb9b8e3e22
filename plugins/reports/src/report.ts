// What the route takes and gives, which both halves know.
import type { Day, Unit } from './calendar';

/** How many rows a list has at most. */
export const MOST_ROWS = 100;

export interface Filters {
  /** Without it, the report starts with the first question. */
  from?: Day;
  /** Without it, the report ends today. */
  to?: Day;
  /** This and the next are slugs. */
  space?: string;
  tag?: string;
}

export interface Named {
  slug: string;
  name: string;
}

/** Of some questions, without articles. */
export interface Figures {
  questions: number;
  answered: number;
  accepted: number;
  /** This and the next are medians, and null if no question has such an answer. */
  firstAnswerMs: number | null;
  acceptedAnswerMs: number | null;
}

export interface Contributor {
  name: string;
  url: string;
  score: number;
  answers: number;
  accepted: number;
  questions: number;
  articles: number;
}

export interface ReadPost {
  title: string;
  url: string;
  views: number;
}

export interface QueryCount {
  query: string;
  count: number;
}

export interface SearchFigures {
  total: number;
  foundNothing: { total: number; queries: QueryCount[] };
  notFollowed: { total: number; queries: QueryCount[] };
  keptDays: number;
  mostKept: number;
  /** Of the oldest search that is kept. */
  since: Day | null;
  /** It has the searches of those who may read a restricted space. */
  isWhole: boolean;
}

export interface Report {
  from: Day;
  to: Day;
  timeZone: string;
  space: Named | null;
  tag: Named | null;
  totals: Figures & { articles: number; activeMembers: number };
  unit: Unit;
  periods: (Figures & { start: Day })[];
  spaces: (Figures & Named)[];
  tags: (Figures & Named)[];
  contributors: Contributor[];
  mostRead: ReadPost[];
  searches: SearchFigures;
}
