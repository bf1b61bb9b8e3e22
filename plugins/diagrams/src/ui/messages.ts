// What the page and its worker say to each other.

export interface Order {
  source: string;
  isDark: boolean;
}

export interface Drawing {
  /** The SVG, as a data URI. */
  url: string;
  width: number;
  height: number;
  /** Its author's title and description, or else its labels. */
  text: string;
}

export interface Problem {
  problem: 'invalid' | 'unknown_type' | 'too_large' | 'too_slow' | 'too_many' | 'unavailable';
  /** These two are Mermaid's account of a mistake. */
  line?: number;
  detail?: string;
}

export type Outcome = Drawing | Problem;

/** `loaded` comes first, when Mermaid has all the files that the diagram needs. */
export type WorkerMessage = 'loaded' | Outcome;
