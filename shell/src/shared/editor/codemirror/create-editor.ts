import { history, historyKeymap, isolateHistory, standardKeymap } from '@codemirror/commands';
// Not `markdown()`, which brings the parsers of HTML, CSS and JavaScript with it.
import * as markdown from '@codemirror/lang-markdown';
import { Annotation, Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, type KeyBinding } from '@codemirror/view';
import type { Editor, EditorOptions } from '../editor';
import { SUBMIT_KEYS, TOOLS } from '../tools';
import { closingFence, newLine } from './block-ends';
import { codeDirection } from './code-direction';
import { FORMATS } from './formats';
import { formattedPaste } from './formatted-paste';
import { incomingFiles } from './incoming-files';
import { look } from './look';
import { mentions } from './mentions';
import { surround } from './spans';
import { reserve, uploadMarkers } from './upload-markers';

const fromOutside = Annotation.define<true>();

const TYPING_AIDS = { spellcheck: 'true', autocorrect: 'on', autocapitalize: 'sentences' };

/** Left to itself, Chromium carries the look of replaced text over in a `style` attribute, which the page forbids. */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || !data || view.composing || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: 'input.type' });
    return true;
  },
});

function keys({ onShortcut }: EditorOptions): Extension {
  const binding = (key: string, act: (view: EditorView) => void): KeyBinding => ({
    key,
    run(view) {
      act(view);
      return true;
    },
  });
  return keymap.of([
    binding(SUBMIT_KEYS, (view) => view.dom.closest('form')?.requestSubmit()),
    ...TOOLS.flatMap(({ name, keys: key }) => (key ? binding(key, () => onShortcut(name)) : [])),
    { key: 'Enter', run: newLine },
    { key: 'Backspace', run: markdown.deleteMarkupBackward },
    ...historyKeymap,
    ...standardKeymap,
  ]);
}

export function createEditor(parent: HTMLElement, options: EditorOptions): Editor {
  const attributes = new Compartment();
  const view = new EditorView({
    parent,
    doc: options.text,
    extensions: [
      EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? ''),
      EditorState.phrases.of({ Completions: options.t('editor.people') }),
      EditorView.contentAttributes.of(TYPING_AIDS),
      // It takes the focus anyway, but only this tells accessibility checkers that a long text can be scrolled.
      EditorView.contentAttributes.of({ tabindex: '0' }),
      attributes.of([]),
      incomingFiles(options.onFiles),
      formattedPaste(),
      markdown.markdownLanguage,
      markdown.pasteURLAsLink,
      history(),
      typingOverSelection,
      closingFence,
      keys(options),
      mentions(options),
      uploadMarkers,
      look,
      codeDirection,
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
          options.onChange(state.doc.toString());
      }),
    ],
  });
  const asOneStep = { scrollIntoView: true, annotations: isolateHistory.of('full') };

  return {
    element: view.contentDOM,
    focus: () => view.focus(),
    setAttributes: (given) =>
      view.dispatch({ effects: attributes.reconfigure(EditorView.contentAttributes.of(given)) }),
    setText(text) {
      const insert = view.state.toText(text);
      if (insert.eq(view.state.doc)) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: [fromOutside.of(true), isolateHistory.of('full')],
      });
    },
    selection: () => view.state.sliceDoc(view.state.selection.main.from, view.state.selection.main.to),
    replaceSelection(before, inside = '', after = '') {
      view.dispatch(surround(view.state, view.state.selection.main, [before, inside, after]), asOneStep);
      view.focus();
    },
    format(name) {
      view.dispatch(FORMATS[name](view.state, options.t), asOneStep);
      view.focus();
    },
    reserve: (position = view.state.selection.main.to) => reserve(view, position),
    destroy: () => view.destroy(),
  };
}
