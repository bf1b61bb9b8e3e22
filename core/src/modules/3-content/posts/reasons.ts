// The reasons for which a post is flagged, closed or judged. The numbers are Apache Answer's.
import { DUPLICATE_REASON, type Motive } from '@askloom/sdk/contract';
import { invalid, Refusal } from '../../../kernel/errors';
import type { Translate } from '../../../kernel/languages';
import type { Post } from './model';

/** What a reason is given for, and on what. */
interface ReasonUse {
  action: 'flag' | 'close' | 'status' | 'review';
  type: Post['type'] | 'user';
}

const REASONS: Record<number, [key: string, text?: 'text' | 'textarea']> = {
  57: ['spam'],
  58: ['rude_or_abusive'],
  59: ['something', 'textarea'],
  [DUPLICATE_REASON]: ['a_duplicate', 'text'],
  61: ['not_a_answer'],
  62: ['no_longer_needed'],
  63: ['community_specific'],
  64: ['not_clarity'],
  65: ['normal'],
  66: ['normal.user'],
  67: ['closed'],
  68: ['deleted'],
  69: ['deleted.user'],
  70: ['suspended'],
  71: ['inactive'],
  72: ['looks_ok'],
  73: ['needs_edit'],
  74: ['needs_close'],
  75: ['needs_delete'],
};

const ON_OFFER: Record<ReasonUse['action'], Partial<Record<ReasonUse['type'], number[]>>> = {
  flag: { question: [57, 58, 59, 60], answer: [57, 58, 59, 61], comment: [57, 58, 59, 62], user: [57, 58, 59] },
  close: { question: [60, 63, 64, 59] },
  status: { question: [65, 67, 68], answer: [65, 68], comment: [65, 68], user: [66, 70, 69, 71] },
  review: { question: [72, 73, 74, 75], answer: [72, 73, 75], comment: [72, 73, 75] },
};

export function reasonsFor({ action, type }: ReasonUse): number[] {
  return ON_OFFER[action][type] ?? [];
}

export function presentReason(reason: number, t: Translate): Motive {
  const [key = '', text] = REASONS[reason] ?? [];
  const say = (part: string): string => t(`reason.${key.replace('.', '_')}.${part}`);
  return {
    reason_type: reason,
    reason_key: `reason.${key}`,
    name: say('name'),
    description: say('description'),
    content_type: text ?? '',
    have_content: text !== undefined,
    placeholder: text ? say('placeholder') : '',
  };
}

/** Refuses a reason that is not on offer, or that lacks the text it needs. `fields` name the two in the request. */
export function checkReason(use: ReasonUse, reason: number, text: string, fields: [string, string]): void {
  if (!reasonsFor(use).includes(reason)) throw new Refusal('error.common.status_invalid', { field: fields[0] });
  if (reason === DUPLICATE_REASON && !(/^https?:\/\/\S+$/i.test(text) && URL.canParse(text))) {
    throw new Refusal('error.common.invalid_url', { field: fields[1] });
  }
  if (REASONS[reason]?.[1] && text === '') throw invalid(fields[1], 'validation.required');
}

/** By its `reason_key`. */
export function reasonNamed(reasonKey: string): number | undefined {
  return Object.keys(REASONS)
    .map(Number)
    .find((reason) => `reason.${REASONS[reason]?.[0]}` === reasonKey);
}
