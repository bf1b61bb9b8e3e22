export { resetSecondFactors } from './change-factors';
export { passkeyUse } from './log-in-with-passkey';
export { dropSecondFactors, hasSecondFactor, withSecondFactor } from './model';
export { setUpSecondFactors } from './routes';
