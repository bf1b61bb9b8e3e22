import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import type { EditorOptions } from '../editor';
import { enclosing } from './spans';

/** Straight after a word or a slash, an `@` is part of an address. */
const MENTION = /(?<![\p{L}\p{N}_.+/\\@-])@([\p{L}\p{N}_.-]{1,30})$/u;

const VERBATIM = ['InlineCode', 'FencedCode', 'CodeBlock', 'URL', 'Autolink'];

export function mentions(findPeople: EditorOptions['findPeople']): Extension {
  const suggest = async ({ state, pos }: CompletionContext): Promise<CompletionResult | null> => {
    const typed = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const start = MENTION.exec(typed)?.[1];
    // Code that is still being typed lacks its closing backtick, so the parser does not know it yet.
    const isInOpenCode = (typed.match(/`+/g) ?? []).length % 2 === 1;
    if (!start || isInOpenCode || enclosing(state, { from: pos, to: pos }, ...VERBATIM)) return null;

    const gap = state.sliceDoc(pos, pos + 1) === ' ' ? '' : ' ';
    const options = (await findPeople(start)).map(({ username, display_name: name }) => ({
      label: name,
      detail: `@${username}`,
      apply: `@${username}${gap}`,
    }));
    return { from: pos - start.length - 1, options, filter: false };
  };
  return autocompletion({ override: [suggest], icons: false });
}
