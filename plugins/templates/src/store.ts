import type { Host } from '@askloom/sdk/server';
import { type Binding, LIMITS, type Texts } from './template';

/** Two collections under the same keys, so that looking through all the templates reads none of their texts. */
export const [BINDINGS, TEXTS] = ['bindings', 'texts'] as const;

export type StoredTexts = Texts & { guidanceHtml: string; version: number };

export type Keyed = Binding & { key: string };

/** By name. A few more than the limit may have been added at the same moment, and must not be lost from sight. */
export async function loadBindings(host: Host): Promise<Keyed[]> {
  const found = await host.collection<Binding>(BINDINGS).find({ limit: 2 * LIMITS.templates });
  return found.map(({ key, document }) => ({ ...document, key })).sort((a, b) => a.name.localeCompare(b.name));
}
