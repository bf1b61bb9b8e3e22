import type { Translate } from '@askloom/sdk/ui';
import type { EditorState, TransactionSpec } from '@codemirror/state';
import type { FormatName } from '../editor';
import { insertBlock, insertRule, toggleCodeBlock, togglePrefix } from './block-formats';
import { toggleLink, toggleMark } from './inline-formats';
import { selectedLines } from './spans';

const LIST_ITEM = /^([\s>]*)((?:[-+*]|\d+[.)]) +)?/;

export const FORMATS: Record<FormatName, (state: EditorState, t: Translate) => TransactionSpec> = {
  heading: (state) => togglePrefix(state, { pattern: /^([\s>]*)(#{1,6} +)?/, sign: () => '## ' }),
  bold: (state) => toggleMark(state, { node: 'StrongEmphasis', sign: '**' }),
  italic: (state) => toggleMark(state, { node: 'Emphasis', sign: '*' }),
  code: (state) =>
    selectedLines(state).length > 1 ? toggleCodeBlock(state) : toggleMark(state, { node: 'InlineCode', sign: '`' }),
  code_block: toggleCodeBlock,
  link: toggleLink,
  quote: (state) => togglePrefix(state, { pattern: /^()( {0,3}> ?)?/, sign: () => '> ', unbroken: true }),
  bullets: (state) => togglePrefix(state, { pattern: LIST_ITEM, own: /[-+*]/, sign: () => '- ' }),
  numbers: (state) => togglePrefix(state, { pattern: LIST_ITEM, own: /\d/, sign: (index) => `${index + 1}. ` }),
  table(state, t) {
    const { to } = state.selection.main;
    const [column, cell] = [t('editor.sample.column'), t('editor.sample.cell')];
    return insertBlock(state, { from: to, to }, ['| ', column, ` | ${column} |\n| --- | --- |\n| ${cell} | ${cell} |`]);
  },
  rule: insertRule,
};
