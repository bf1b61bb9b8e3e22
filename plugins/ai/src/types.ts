// What the two halves say to each other.

/** A thread that the model was given. Its number is its place in the list, from 1. */
export interface Source {
  title: string;
  /** Without the site's base path. */
  path: string;
  /** Its space's name, if that is restricted. */
  restrictedSpace?: string;
  warnings: string[];
}

/** `cut`: the model ran out of room. `unanswered`: the site has no answer. */
export type Outcome = 'done' | 'cut' | 'unanswered' | 'failed';

/** A summary's stream is a line of JSON for each change of this. */
export interface Summary {
  sources: Source[];
  /** Some results were left out, since their spaces may not be sent to the model. */
  hasWithheld: boolean;
  /** All the text so far, sanitised. */
  html: string;
  /** The numbers of the sources that it links to. */
  cited: number[];
  outcome?: Outcome;
}

export type Task = 'index' | 'search' | 'summary';

export interface Problem {
  task: Task;
  message: string;
  at: number;
}

export interface IndexStatus {
  embedded: number;
  waiting: number;
  rejected: number;
  /** It is comparing the site's posts with the index, so `waiting` may grow. */
  isSweeping: boolean;
  /** When it tries again, after a failure. */
  pausedUntil?: number;
}

export interface Status {
  /** This and the next are null until their server is set. */
  index: IndexStatus | null;
  summaries: { used: number; budget: number } | null;
  problems: Problem[];
}
