import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { RangeSetBuilder, type Extension } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const theme = EditorView.theme({
  '&': { maxHeight: '70vh', fontSize: '1rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.5' },
  '.cm-content': { minHeight: 'var(--editor-height)', padding: 'var(--space-3) 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 var(--space-3)' },
  '.cm-dropCursor': { borderLeft: '2px solid var(--link)' },
  '.cm-spot': {
    display: 'inline-block',
    width: '1em',
    height: '1em',
    margin: '0 0.2em',
    border: '2px solid var(--link)',
    borderRightColor: 'transparent',
    borderRadius: '50%',
    verticalAlign: '-0.15em',
    animation: 'cm-spin 0.8s linear infinite',
  },
  '@keyframes cm-spin': { to: { rotate: '1turn' } },
  '.cm-tooltip.cm-tooltip-autocomplete': {
    padding: 'var(--space-1)',
    border: '1px solid var(--border)',
    borderRadius: 'var(--radius)',
    background: 'var(--surface-raised)',
    boxShadow: 'var(--shadow)',
    '& > ul': { maxWidth: 'min(24rem, 85vw)', maxHeight: '14rem', font: 'var(--text-ui) / 1.5 var(--font)' },
    '& > ul > li': { padding: 'var(--space-2) var(--space-3)', borderRadius: 'var(--radius)' },
    '& > ul > li[aria-selected], & > ul > li:hover': {
      background: 'color-mix(in oklab, var(--link) 16%, transparent)',
      color: 'var(--text)',
    },
  },
  '.cm-completionDetail': { color: 'var(--text-muted)', fontStyle: 'normal' },
});

const highlighting = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: tags.strikethrough, textDecoration: 'line-through' },
  { tag: [tags.link, tags.url], color: 'var(--link)' },
  { tag: tags.monospace, color: 'var(--success)' },
  { tag: [tags.quote, tags.processingInstruction, tags.contentSeparator, tags.labelName], color: 'var(--text-muted)' },
]);

const OWN_DIRECTION = Decoration.line({ attributes: { dir: 'auto' } });

function directions({ viewport, state: { doc } }: EditorView): DecorationSet {
  const lines = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number += 1) {
    lines.add(doc.line(number).from, doc.line(number).from, OWN_DIRECTION);
  }
  return lines.finish();
}

export const look: Extension = [
  theme,
  syntaxHighlighting(highlighting),
  EditorView.lineWrapping,
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.of(directions),
];
