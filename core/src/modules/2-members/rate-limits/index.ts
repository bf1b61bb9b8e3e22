export { countLoginStart, forgiveLogins, setUpRateLimits } from './limits';
