// A row's space is part of its rowid, which is all that FTS5 knows of a match without looking anything up.
//
// A post of the default space has its own id, as in an index from before there were spaces. The others lie above
// those, also in the order of their ids, with the space in the lowest bits. The sums are left to SQL, since the driver
// binds so large a number as a float, and FTS5 does not seek to one.

const SPACE_BITS = 16;

/** The lowest rowid of a post outside the default space. */
export const ELSEWHERE = 2 ** 48;

/** Spaces that share these bits only cost each other places, since the core filters again. */
export const bitsOf = (spaceId: number): number => spaceId % 2 ** SPACE_BITS;

/** The rowid of a post outside the default space. Both arguments are SQL. */
export const rowidOf = (id: string, bits = '0'): string => `(${ELSEWHERE} + ((${id}) << ${SPACE_BITS}) + ${bits})`;

/** Whether a row outside the default space has an id in this range. */
export const hasIdBetween = (rowid: string, first: string, last: string): string =>
  `${rowid} >= ${rowidOf(first)} AND ${rowid} < ${rowidOf(`${last} + 1`)}`;

export const ID_ELSEWHERE = `((rowid - ${ELSEWHERE}) >> ${SPACE_BITS})`;

export const ID = `iif(rowid < ${ELSEWHERE}, rowid, ${ID_ELSEWHERE})`;

export const BITS = `(rowid & ${2 ** SPACE_BITS - 1})`;
