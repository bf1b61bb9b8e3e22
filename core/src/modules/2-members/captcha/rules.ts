import type { CaptchaAction } from '@askloom/sdk/contract';
import { MINUTE, SECOND } from '../../../kernel/clock';

interface Rule {
  /** A captcha is asked for once this many have been counted. */
  after: number;
  /** Or when the last was this recent. */
  withinMs?: number;
  /** A count lapses this long after its last action. */
  lapseMs: number;
  /** Counts the tries that fail, and forgets them at a success. Otherwise successes count. */
  countsFailures?: boolean;
}

const lapseMs = 6 * MINUTE;

const GUESSING = { after: 3, lapseMs: 30 * MINUTE, countsFailures: true };

export const RULES: Record<CaptchaAction, Rule> = {
  email: { after: 0, lapseMs },
  password: GUESSING,
  edit_userinfo: GUESSING,
  question: { after: 10, withinMs: 5 * SECOND, lapseMs },
  answer: { after: 10, withinMs: 5 * SECOND, lapseMs },
  comment: { after: 30, withinMs: SECOND, lapseMs },
  report: { after: 30, withinMs: SECOND, lapseMs },
  edit: { after: 10, lapseMs },
  delete: { after: 5, withinMs: 5 * SECOND, lapseMs },
  vote: { after: 40, lapseMs },
  invitation_answer: { after: 30, lapseMs },
  search: { after: 20, lapseMs: MINUTE },
};
