export { setUpChallenges } from './routes';
