// What React and CodeMirror know of each other. Types only, so that CodeMirror stays in its own chunk.
import type { Translate } from '@askloom/sdk/ui';
import type { Mentionable } from '../pickers/mentionables';
import type { ToolName } from './tools';

export interface EditorOptions {
  text: string;
  t: Translate;
  onChange: (text: string) => void;
  onShortcut: (tool: ToolName) => void;
  /** `position` is where they were dropped. Pasted files have none. */
  onFiles: (files: File[], position?: number) => void;
  findPeople: (start: string) => Promise<Mentionable[]>;
}

export type FormatName = Exclude<ToolName, 'image' | 'attachment' | 'help'>;

/** A place in the text that keeps up with the edits around it. */
export interface UploadMarker {
  fill: (text: string) => void;
  release: () => void;
}

export interface Editor {
  /** What takes the focus. */
  element: HTMLElement;
  focus: () => void;
  setAttributes: (attributes: Record<string, string>) => void;
  /** Does not call `onChange`. */
  setText: (text: string) => void;
  selection: () => string;
  /** Leaves `inside` selected. */
  replaceSelection: (before: string, inside?: string, after?: string) => void;
  format: (name: FormatName) => void;
  /** Without a position, at the end of the selection. */
  reserve: (position?: number) => UploadMarker;
  destroy: () => void;
}
