export {
  adjust,
  award,
  earnedFrom,
  hasBeenAwarded,
  isEarnedHere,
  listChanges,
  listStanding,
  loadReputations,
  openLedger,
  reverse,
  setReputation,
  STANDING,
} from './ledger';
export { mergeLedgers } from './merge-ledgers';
export { AMOUNTS, type EntryKind, ledger, reputations } from './model';
export {
  atLevel,
  hasEarned,
  hasPrivilege,
  type PrivilegeSettings,
  thresholdsAt,
  withNearestBase,
  whyNot,
} from './privileges';
export { setUpReputation } from './routes';
