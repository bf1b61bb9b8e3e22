import type { ComponentType } from 'react';
import type { SlotName } from '../contract';

/** The browser half of a plugin. Each slot that it fills must also be listed in its manifest. */
export interface PluginUi {
  slots: Partial<Record<SlotName, ComponentType>>;
}

/** Types a browser half. Its result must be the default export of `src/ui/index.ts`. */
export function defineUi(ui: PluginUi): PluginUi {
  return ui;
}
