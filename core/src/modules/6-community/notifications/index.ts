export { choices as mailChoices, choicesOf as mailChoicesOf, choose as chooseMail, MAIL_KINDS } from './choices';
export { unsubscribeLink } from './post-mail';
export { mailedSinglyTo } from './question-mail';
export { setUpNotifications, unsubscribeRoute } from './routes';
