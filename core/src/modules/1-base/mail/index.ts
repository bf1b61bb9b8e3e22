export type { Letter } from './compose';
export { canSendMail, sendMail } from './send-mail';
export { wordsFor } from './words';
