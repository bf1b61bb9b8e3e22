import { ParseError, renderToString } from 'katex';
import { limitWork } from './limit-work';

const LONGEST_TEX = 5000;
const MOST_PARAMETERS = 100;
const MOST_EXPANSIONS = 1000;
const LARGEST_SIZE_EM = 20;

/** `detail` is KaTeX's account of the mistake. A formula that is merely too large has none. */
export type Outcome = { markup: string } | { problem: 'invalid' | 'too_large'; detail?: string };

/** These would write to the reader's console. Each now drops its argument. */
const SILENCED = Object.fromEntries(['\\message', '\\errmessage', '\\show'].map((name) => [name, '\\@firstoftwo{}']));

export function markupOf(tex: string, display: boolean): Outcome {
  if (tex.length > LONGEST_TEX || tex.split(/#\s*\d/).length > MOST_PARAMETERS) return { problem: 'too_large' };
  try {
    const markup = renderToString(`\\limitWork ${tex}`, {
      displayMode: display,
      trust: false,
      strict: 'ignore',
      maxExpand: MOST_EXPANSIONS,
      maxSize: LARGEST_SIZE_EM,
      macros: { ...SILENCED, '\\limitWork': limitWork },
    });
    return { markup };
  } catch (error) {
    if (error instanceof RangeError) return { problem: 'too_large' };
    return { problem: 'invalid', detail: error instanceof ParseError ? error.rawMessage : String(error) };
  }
}
