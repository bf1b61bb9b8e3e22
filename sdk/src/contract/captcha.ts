import type { CallName } from './calls';

export const CAPTCHA_ACTIONS = [
  'email',
  'password',
  'edit_userinfo',
  'question',
  'answer',
  'comment',
  'edit',
  'invitation_answer',
  'search',
  'report',
  'delete',
  'vote',
] as const;

export type CaptchaAction = (typeof CAPTCHA_ACTIONS)[number];

/** The calls that may want `captcha_id` and `captcha_code`, with the action that each counts as. */
export const CAPTCHA_CALLS: Partial<Record<string, CaptchaAction>> = {
  'POST user/register/email': 'email',
  'POST user/password/reset': 'email',
  'POST user/email/verification/send': 'email',
  'POST user/login/email': 'password',
  'PUT user/password': 'edit_userinfo',
  'POST user/email/change/code': 'edit_userinfo',
  'POST question': 'question',
  'POST question/answer': 'question',
  'POST answer': 'answer',
  'POST comment': 'comment',
  'PUT question': 'edit',
  'PUT answer': 'edit',
  'PUT comment': 'edit',
  'DELETE question': 'delete',
  'DELETE answer': 'delete',
  'DELETE comment': 'delete',
  'POST report': 'report',
  'POST report/user': 'report',
  'PUT question/invite': 'invitation_answer',
  'PUT question/invitees': 'invitation_answer',
  'POST vote/up': 'vote',
  'POST vote/down': 'vote',
  'GET search': 'search',
} satisfies Partial<Record<CallName, CaptchaAction>>;
