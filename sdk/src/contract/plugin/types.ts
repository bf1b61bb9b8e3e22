// Apart from the manifest's schema, so that the shell and plugins' processes have these without TypeBox.

export const PLUGIN_TYPES = [
  'connector',
  'search',
  'editor',
  'route',
  'captcha',
  'render',
  'reviewer',
  'storage',
] as const;

/** The groups of the admin's list of plugins, in its order. */
export const PLUGIN_CATEGORIES = [
  'knowledge',
  'community',
  'writing',
  'moderation',
  'integrations',
  'login',
  'appearance',
  'infrastructure',
  'other',
] as const;

type CategoryName = (typeof PLUGIN_CATEGORIES)[number];
type TypeName = (typeof PLUGIN_TYPES)[number];

/** A plugin that only has capabilities, such as guards or styles, has no type. */
export function typesOf({ type = [] }: { type?: TypeName | TypeName[] }): TypeName[] {
  return [type].flat();
}

/** Such a plugin works beside the site's one search by words, and never in its place. */
export function searchesByMeaning({ search_by: by }: { search_by?: 'words' | 'meaning' }): boolean {
  return by === 'meaning';
}

const CATEGORY_OF_TYPE: Partial<Record<TypeName, CategoryName>> = {
  connector: 'login',
  search: 'infrastructure',
  editor: 'writing',
  captcha: 'moderation',
  render: 'writing',
  reviewer: 'moderation',
  storage: 'infrastructure',
};

/** The category that a manifest names, or else the usual one for its first type that has one. */
export function categoryOf(manifest: { category?: CategoryName; type?: TypeName | TypeName[] }): CategoryName {
  const usual = typesOf(manifest).flatMap((type) => CATEGORY_OF_TYPE[type] ?? []);
  return manifest.category ?? usual[0] ?? 'other';
}
