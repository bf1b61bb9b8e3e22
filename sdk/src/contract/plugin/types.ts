// Apart from the manifest's schema, so that the shell can list them without TypeBox.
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
