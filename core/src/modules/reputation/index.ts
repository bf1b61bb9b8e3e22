export { award, hasBeenAwarded, loadReputations, openLedger, reverse } from './ledger';
export { ensureMay, may, thresholdsAt } from './privileges';
export { setUpReputation } from './routes';
