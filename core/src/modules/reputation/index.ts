export { award, hasBeenAwarded, listGains, loadReputations, openLedger, reverse } from './ledger';
export { ensureMay, may, thresholdsAt, whyNot } from './privileges';
export { setUpReputation } from './routes';
