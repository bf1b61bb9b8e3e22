export type { Mail } from './compose';
export { canSendMail, sendMail } from './send-mail';
export { mailTranslator } from './words';
