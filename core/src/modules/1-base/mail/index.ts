export type { Mail } from './compose';
export { bounces, forgetOldBounces, retryUnsentMail, unsentMail } from './failures';
export { missingForOAuth } from './oauth';
export { canSendMail, sendMail, submitMail } from './send-mail';
export { mailTranslator } from './words';
