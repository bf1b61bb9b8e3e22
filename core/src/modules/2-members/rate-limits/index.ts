export { countLoginStart, forgiveLogins, setUpLimits } from './limits';
