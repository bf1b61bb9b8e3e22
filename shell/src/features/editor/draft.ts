import { useFormValues, useUser } from '@askloom/sdk/ui';
import { useEffect, useState } from 'react';
import { useBoot } from '../../app/boot';

const DEBOUNCE_MS = 3000;

export interface Draft<Values> {
  /** What was typed before and never posted, or else the blank values. */
  initial: Values;
  /** Notes what the form holds now. It is stored after a pause, or at once when the page goes. */
  change: (values: Values) => void;
  flush: () => void;
  discard: () => void;
}

/** A member's unsent text, kept in their browser. */
export function useDraft<Values extends object>(subject: string, blank: Values): Draft<Values> {
  const { storage } = useBoot();
  const key = `draft:${useUser()?.id}:${subject}`;

  const [draft] = useState((): Draft<Values> => {
    const initial = { ...blank, ...storage.read<Values>(key) };
    let unsaved: Values | undefined;
    let timer: number | undefined;

    const flush = (): void => {
      clearTimeout(timer);
      if (unsaved) storage.write(key, JSON.stringify(unsaved) === JSON.stringify(blank) ? undefined : unsaved);
      unsaved = undefined;
    };
    const change = (values: Values): void => {
      unsaved = values;
      clearTimeout(timer);
      timer = setTimeout(flush, DEBOUNCE_MS);
    };
    const discard = (): void => {
      unsaved = blank;
      flush();
    };
    return { initial, change, flush, discard };
  });

  useEffect(() => {
    addEventListener('pagehide', draft.flush);
    return () => {
      removeEventListener('pagehide', draft.flush);
      draft.flush();
    };
  }, [draft]);
  return draft;
}

/** Goes inside the form whose values the draft should follow. */
export function DraftKeeper<Values>({ draft }: { draft: Draft<Values> }): null {
  const values = JSON.stringify(useFormValues<Values>());
  useEffect(() => draft.change(JSON.parse(values) as Values), [draft, values]);
  return null;
}
