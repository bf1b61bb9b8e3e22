// What passes between an import and the one-off processes that read its files.

/** A file or a folder, with the name that the admin knows it by. */
export interface Location {
  path: string;
  name: string;
}

export type Task = { source: Location } & (
  | { kind: 'zip' | 'tar' | '7z'; into: string }
  | { kind: 'recognize'; serverFile: string }
  | { kind: 'convert'; serverFile: string; options: Record<string, string | undefined>; into: string }
);

/** Each is a line of JSON. A `refusal` is the source's fault, and a `fault` the task's own. */
export interface Word {
  progress?: [phase: string, done: number, total: number];
  result?: boolean;
  refusal?: string;
  fault?: string;
}

export const WORDS_FD = 3;

export const WORKER_LIMITS = { heapMb: 1024, maxResidentMb: 1536, checkMs: 250 };
