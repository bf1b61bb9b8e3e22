export const PAGE = '/templates';

/** Stands in an address where a template's key would. */
export const NEW = 'new';
