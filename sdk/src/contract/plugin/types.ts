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

type TypeName = (typeof PLUGIN_TYPES)[number];

/** A plugin that only has capabilities, such as guards or styles, has no type. */
export function typesOf({ type = [] }: { type?: TypeName | TypeName[] }): TypeName[] {
  return [type].flat();
}
