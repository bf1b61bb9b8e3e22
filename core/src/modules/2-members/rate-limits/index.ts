export { countLoginStart, resetLoginLimits, setUpRateLimits } from './limits';
