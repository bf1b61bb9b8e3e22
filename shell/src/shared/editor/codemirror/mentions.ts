import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import type { EditorOptions } from '../editor';
import { mentionStartIn } from '../mention-start';
import { enclosing } from './spans';

const VERBATIM = ['InlineCode', 'FencedCode', 'CodeBlock', 'URL', 'Autolink'];

export function mentions({ findPeople, t }: Pick<EditorOptions, 'findPeople' | 't'>): Extension {
  const suggest = async ({ state, pos }: CompletionContext): Promise<CompletionResult | null> => {
    const start = mentionStartIn(state.sliceDoc(state.doc.lineAt(pos).from, pos));
    if (!start || enclosing(state, { from: pos, to: pos }, ...VERBATIM)) return null;

    const gap = state.sliceDoc(pos, pos + 1) === ' ' ? '' : ' ';
    const options = (await findPeople(start)).map(({ username, display_name: name, isGroup }) => ({
      label: name,
      detail: isGroup ? t('pickers.group', { handle: username }) : `@${username}`,
      apply: `@${username}${gap}`,
    }));
    return { from: pos - start.length - 1, options, filter: false };
  };
  return autocompletion({ override: [suggest], icons: false });
}
