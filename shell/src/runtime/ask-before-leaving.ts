import { type AskBeforeLeavingProps, useFormIsUnsaved } from '@askloom/sdk/ui';
import { useEffect } from 'react';
import { unsavedForms } from './leave-guard';

/** Goes inside a form whose changes should not be left behind by accident. It must be there before they are made. */
export function AskBeforeLeaving({ unless = false }: AskBeforeLeavingProps): null {
  const isUnsaved = useFormIsUnsaved() && !unless;
  useEffect(() => {
    if (!isUnsaved) return;
    const form = Symbol();
    const hold = (event: Event): void => event.preventDefault();
    unsavedForms.add(form);
    addEventListener('beforeunload', hold);
    return () => {
      unsavedForms.delete(form);
      removeEventListener('beforeunload', hold);
    };
  }, [isUnsaved]);
  return null;
}
