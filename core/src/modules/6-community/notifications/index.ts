export { choices as mailChoices, MAIL_KINDS } from './choices';
export { setUpNotifications, unsubscribeRoute } from './routes';
