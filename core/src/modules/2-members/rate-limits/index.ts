export { countCaptcha, countLoginStart, resetLoginLimits, setUpRateLimits } from './limits';
