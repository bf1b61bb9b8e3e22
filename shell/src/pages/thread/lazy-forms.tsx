// Most visitors only read, so they load no form. A member's browser loads them all with the page.
import { Skeleton } from '@askloom/sdk/ui';
import { type ComponentType, type ReactNode, Suspense } from 'react';
import { withEnglish } from '../../runtime/english';
import { memberPart } from '../../runtime/lazy-part';
import type * as Forms from './forms';

function lazyForm<Props extends object>(
  pick: (forms: typeof Forms) => ComponentType<Props>,
  fallback?: ReactNode,
): ComponentType<Props> {
  const Part = memberPart(async () => pick(await withEnglish(import('./forms'))));
  return function LazyForm(props) {
    return (
      <Suspense fallback={fallback}>
        <Part {...props} />
      </Suspense>
    );
  };
}

export const AnswerForm = lazyForm((forms) => forms.AnswerForm, <Skeleton rows={2} />);
export const NewCommentForm = lazyForm((forms) => forms.NewCommentForm);
export const EditCommentForm = lazyForm((forms) => forms.EditCommentForm);
export const CloseDialog = lazyForm((forms) => forms.CloseDialog);
export const FlagDialog = lazyForm((forms) => forms.FlagDialog);
export const EditorsDialog = lazyForm((forms) => forms.EditorsDialog);
export const InviteDialog = lazyForm((forms) => forms.InviteDialog);
export const MoveDialog = lazyForm((forms) => forms.MoveDialog);
