// What only a site with views or fields shows. It is one chunk, which other sites never load.
import { type ComponentType, type ReactNode, Suspense } from 'react';
import { earlyPart, type Loads } from '../runtime/lazy-part';
import type * as Parts from './parts';

const loads: Loads = [];

export function pluginPart<Props extends object>(
  pick: (parts: typeof Parts) => ComponentType<Props>,
): ComponentType<Props> {
  const Part = earlyPart(async () => pick(await import('./parts')), loads);
  return function PluginPart(props): ReactNode {
    return (
      <Suspense>
        <Part {...props} />
      </Suspense>
    );
  };
}

// Those that no first visit can show are made where they are used.
export const SlotView = pluginPart((parts) => parts.SlotView);
export const FieldList = pluginPart((parts) => parts.FieldList);
export const FieldMarks = pluginPart((parts) => parts.FieldMarks);
export const FieldFilters = pluginPart((parts) => parts.FieldFilters);

/** Comes before the server renders them, and before the browser takes that over. */
export function loadPluginParts(): Promise<unknown> {
  return Promise.allSettled(loads.map((load) => load()));
}
