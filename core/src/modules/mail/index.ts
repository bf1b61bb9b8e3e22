export { canSendMail, sendMail } from './send-mail';
