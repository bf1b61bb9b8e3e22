// Apart from the fields' schemas, so that the shell and plugins have these without TypeBox.

/** The most fields that one plugin may have, and the longest text in one. */
export const FIELD_LIMITS = { perPlugin: 50, text: 500 } as const;

/** The most members and groups that a plugin may name for one role in one scope, and in all. */
export const ROLE_LIMITS = { perScope: 50, perPlugin: 5000 } as const;

/** The search operators of the site itself, which no field may be named after. */
export const RESERVED_FIELD_NAMES = 'is user space tag score views answers hasaccepted isaccepted inquestion'.split(
  ' ',
);
