import type { CallName, Input, UserBrief } from '@askloom/sdk/contract';
import { isFailure, useCall, useNotices, useTranslate } from '@askloom/sdk/ui';
import { createContext, useContext } from 'react';
import { api } from '../../runtime/api';
import { useAppDispatch } from '../../runtime/store';

export type Outcome =
  'approved' | 'rejected' | 'dismissed' | 'edited' | 'closed' | 'unlisted' | 'deleted' | 'suspended' | 'removed';

export type Decide = <Name extends CallName>(outcome: Outcome, name: Name, input: Input<Name>) => Promise<void>;

/** How a queue says what was done. A toast would cover the next item's buttons. */
export const SayOutcome = createContext<((text: string) => void) | undefined>(undefined);

/** Makes a moderator's call and says how it went. If someone else was first, that is said, and the queue moves on. */
export function useDecide(): Decide {
  const t = useTranslate();
  const call = useCall();
  const dispatch = useAppDispatch();
  const { toast, ask } = useNotices();
  const sayInQueue = useContext(SayOutcome);

  return async (outcome, name, input) => {
    sayInQueue?.('');
    try {
      await call(name, input);
      (sayInQueue ?? toast)(t(`review.done.${outcome}`));
    } catch (error) {
      if (!isFailure(error)) throw error;
      if (error.reason === 'error.revision.conflict') {
        // The item stays, with its new text. A long form's own message would be out of sight.
        dispatch(api.util.invalidateTags(['Review']));
        void ask({ title: t('errors.dialog_title'), message: error.msg });
      }
      if (error.reason !== 'error.review.settled') throw error;
    }
    dispatch(api.util.invalidateTags(['Review', 'NotificationStatus', 'Thread', 'Tags']));
  };
}

/** Asks first. The focus starts on the action, so that Enter agrees. */
export function useConfirm(): (
  what: 'delete' | 'suspend' | 'spammer' | 'turn_away',
  name?: string,
) => Promise<boolean> {
  const t = useTranslate();
  const { ask } = useNotices();
  return (what, name = '') => {
    const text = (part: string): string => t(`review.confirm.${what}.${part}`, { name });
    return ask({
      title: text('title'),
      message: text('message'),
      action: text('action'),
      destructive: true,
      expected: true,
    });
  };
}

/** Resolves with whether it was done. */
export function useRemoveSpammer(): (user: Pick<UserBrief, 'id' | 'display_name'>) => Promise<boolean> {
  const decide = useDecide();
  const confirm = useConfirm();
  return async (user) => {
    if (!(await confirm('spammer', user.display_name))) return false;
    await decide('removed', 'DELETE user/spammer', { user_id: user.id });
    return true;
  };
}
