import { Refusal } from '../../../kernel/errors';
import type { Access } from './access';
import { type Content, mayRead } from './may-read';
import { type Denial, type Rule, RULES } from './rules';

type Rules = typeof RULES;

/** The actions whose rules take this kind of subject. */
export type ActionOn<Subject> = {
  [Action in keyof Rules]: Rules[Action] extends Rule<Subject> ? Action : never;
}[keyof Rules];

const isContent = (subject: unknown): subject is Content =>
  typeof subject === 'object' && subject !== null && 'row' in subject;

/** Why the viewer may not, or undefined if they may. Nobody may act on what they may not read. */
export function denialOf<Subject = undefined>(
  access: Access,
  action: ActionOn<Subject>,
  subject?: Subject,
): Denial | undefined {
  if (isContent(subject) && !mayRead(access, subject)) return { reason: `error.${subject.type}.not_found` };
  return (RULES[action] as Rule<Subject | undefined>)(access, subject);
}

/** For offering an action. */
export function can<Subject = undefined>(access: Access, action: ActionOn<Subject>, subject?: Subject): boolean {
  return !denialOf(access, action, subject);
}

/** For the command that performs it. */
export function ensureCan<Subject = undefined>(access: Access, action: ActionOn<Subject>, subject?: Subject): void {
  const denial = denialOf(access, action, subject);
  if (denial) throw new Refusal(denial.reason, { message: denial.message });
}
