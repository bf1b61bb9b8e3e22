export { setUpCaptcha } from './routes';
