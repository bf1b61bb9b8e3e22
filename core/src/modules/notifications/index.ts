export { setUpNotifications, unsubscribeRoute } from './routes';
