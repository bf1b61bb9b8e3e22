export {
  adjust,
  award,
  earnedFrom,
  hasBeenAwarded,
  isEarnedHere,
  listChanges,
  loadReputations,
  openLedger,
  reverse,
  setReputation,
} from './ledger';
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
