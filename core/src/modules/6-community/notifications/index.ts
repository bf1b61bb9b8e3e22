export { setUpNotifications, unsubscribeRoute } from './routes';
export { choices as mailChoices, MAIL_KINDS } from './choices';
