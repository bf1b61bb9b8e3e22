import type { ComponentType } from 'react';
import type { QuestionDetail, SlotName, UserProfile } from '../contract';

/** What the components in these slots are given. Those in the others get nothing. */
export interface SlotProps {
  /** Under a question's text. */
  question: { question: QuestionDetail };
  /** In a profile's overview, under the member's own text. */
  profile: { user: UserProfile };
  /** Beside each rendered post and preview. It may enhance `element`, and is mounted anew when the HTML changes. */
  post: { element: HTMLElement };
  /** In the captcha dialog, in place of the image and its text box. */
  captcha: { challenge: string; onSolved: (code: string) => void };
  /** In the dialog of a tool that has no text of its own. `insert` replaces the selection, and closes the dialog. */
  'editor-dialog': { tool: string; selection: string; insert: (text: string) => void };
}

export type PropsOf<Name extends SlotName> = Name extends keyof SlotProps ? SlotProps[Name] : object;

/** The browser half of a plugin. Each of its slots and pages must also be in its manifest. */
export interface PluginUi {
  slots?: { [Name in SlotName]?: ComponentType<PropsOf<Name>> };
  /** By path. */
  pages?: Record<string, ComponentType>;
}

/** Types a browser half. Its result must be the default export of `src/ui/index.ts`. */
export function defineUi(ui: PluginUi): PluginUi {
  return ui;
}
