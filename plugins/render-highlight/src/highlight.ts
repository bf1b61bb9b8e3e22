import { createContext, Script } from 'node:vm';
import type { HLJSApi } from 'highlight.js';
import core from 'highlight.js/lib/core';
import { ALIASES, GRAMMARS } from './languages';

const LONGEST_BLOCK = 30_000;
const LONGEST_LINE = 2000;
/** Up to here even quadratic time is short, and the thread that a timeout needs would cost more than the work. */
const SHORT_BLOCK = 300;

// Some grammars take quadratic time on odd text, and only a script's timeout can stop a running pattern.
const RUN_TASK = new Script('task()');
const context = createContext();

let highlighter: HLJSApi | undefined;

function newHighlighter(): HLJSApi {
  const instance = core.newInstance();
  for (const [name, grammar] of Object.entries(GRAMMARS)) instance.registerLanguage(name, grammar);
  for (const [languageName, aliases] of Object.entries(ALIASES)) instance.registerAliases(aliases, { languageName });
  return instance;
}

const isHuge = (code: string): boolean =>
  code.length > LONGEST_BLOCK || code.split('\n').some((line) => line.length > LONGEST_LINE);

/** The code as coloured HTML, or undefined if it should stay plain. `deadline` is a `performance.now()`. */
export function highlight(code: string, language: string, deadline: number): string | undefined {
  const timeout = Math.floor(deadline - performance.now());
  if (timeout < 1 || isHuge(code)) return undefined;
  const instance = (highlighter ??= newHighlighter());
  if (!instance.getLanguage(language)) return undefined;

  const task = (): string => instance.highlight(code, { language }).value;
  context.task = task;
  try {
    return code.length <= SHORT_BLOCK ? task() : (RUN_TASK.runInContext(context, { timeout }) as string);
  } catch {
    // It may have been stopped halfway through compiling a grammar.
    highlighter = undefined;
    return undefined;
  }
}
