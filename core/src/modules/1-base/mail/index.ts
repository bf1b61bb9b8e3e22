export type { Mail, MailEntry, MailSection } from './compose';
export { cutOffMailOnStop } from './cut-off';
export { bounces, forgetOldBounces, retryUnsentMail, unsentMail } from './failures';
export { missingForOAuth } from './oauth';
export { canSendMail, sendMail, sendTestMail } from './send-mail';
export { mailTranslator } from './words';
