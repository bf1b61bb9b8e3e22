export {
  award,
  earnedFrom,
  hasBeenAwarded,
  isEarnedHere,
  listGains,
  loadReputations,
  openLedger,
  reverse,
  setReputation,
} from './ledger';
export { ensureMay, may, thresholdsAt, whyNot } from './privileges';
export { setUpReputation } from './routes';
export { AMOUNTS, ledger, reputations, type EntryKind } from './model';
