import { column, defineTable } from '../../../kernel/database';

/** What each event is worth to the member whom it concerns. */
export const AMOUNTS = {
  activated: 1,
  voted_up: 10,
  voted_down: -2,
  voting_down: -1,
  accepted: 15,
  accepting: 2,
  edit_approved: 2,
  /** Whatever brings the total to the user center's figure. */
  external: 0,
  /** An import's opening balance. */
  imported: 0,
  /** What a merged account had beyond its standing entries. */
  merged: 0,
  /** Lends a member what a loss would take below the floor, or pays that off. */
  debt: 0,
  /** Whatever a plugin gives or takes. */
  plugin: 0,
} as const;

export type EntryKind = keyof typeof AMOUNTS;

export const reputations = defineTable('reputations', {
  userId: column.integer,
  /** Always the sum of the member's ledger. */
  total: column.counter,
  /** What could not be taken from them because they had spent it. Their next gains pay it off. */
  owed: column.counter,
});

/** Only grows: an undo is a row that reverses another. */
export const ledger = defineTable('ledger', {
  id: column.generatedKey,
  userId: column.integer,
  kind: column.word<EntryKind>(),
  /** What really moved, after the cap and the floor. */
  amount: column.integer,
  postId: column.nullable(column.integer),
  tagId: column.nullable(column.integer),
  actorId: column.nullable(column.integer),
  /** A plugin's, from `keepText`. */
  reason: column.nullable(column.text),
  reversesId: column.nullable(column.integer),
  createdAt: column.time,
});
