import { Bold, CircleHelp, Code, Heading, Image, Italic, Link, List, ListOrdered, Minus } from 'lucide-react';
import { Paperclip, Quote, SquareCode, Table, type LucideIcon } from 'lucide-react';

const TABLE = [
  { name: 'heading', icon: Heading, keys: 'Mod-Shift-h' },
  { name: 'bold', icon: Bold, keys: 'Mod-b' },
  { name: 'italic', icon: Italic, keys: 'Mod-i' },
  { name: 'code', icon: Code, keys: 'Mod-e', startsGroup: true },
  { name: 'code_block', icon: SquareCode, keys: 'Mod-Shift-6' },
  { name: 'link', icon: Link, keys: 'Mod-k', startsGroup: true },
  { name: 'quote', icon: Quote, keys: 'Mod-Shift-9' },
  { name: 'image', icon: Image, keys: 'Mod-g' },
  { name: 'attachment', icon: Paperclip },
  { name: 'bullets', icon: List, keys: 'Mod-Shift-8', startsGroup: true },
  { name: 'numbers', icon: ListOrdered, keys: 'Mod-Shift-7' },
  { name: 'table', icon: Table },
  { name: 'rule', icon: Minus },
  { name: 'help', icon: CircleHelp, keys: 'Mod-/', startsGroup: true },
] as const;

export type ToolName = (typeof TABLE)[number]['name'];

interface Tool {
  name: ToolName;
  icon: LucideIcon;
  /** In CodeMirror's notation, where `Mod` is ⌘ on Apple's systems and Ctrl elsewhere. */
  keys?: string;
  startsGroup?: boolean;
}

export const TOOLS: readonly Tool[] = TABLE;

export const SUBMIT_KEYS = 'Mod-Enter';

const MOD = { shown: { apple: '⌘', other: 'Ctrl' }, aria: { apple: 'Meta', other: 'Control' } };

/** A shortcut as people read it, or as `aria-keyshortcuts` takes it. */
export function spellKeys(keys: string, form: keyof typeof MOD = 'shown'): string {
  const isApple = typeof navigator !== 'undefined' && /Mac|iPhone|iPad/.test(navigator.userAgent);
  return keys
    .split('-')
    .map((key) => (key === 'Mod' ? MOD[form][isApple ? 'apple' : 'other'] : key.replace(/^[a-z]$/, key.toUpperCase())))
    .join('+');
}
