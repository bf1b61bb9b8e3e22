import { useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { useBoot } from '../../runtime/boot';
import { draftsOf, type Keeper, keeperOf, removeDraft, type StoredDraft } from './keeper';

function useDraftName(subject: string): string {
  return `draft:${useUser()?.id}:${subject}`;
}

function watchStorage(onChange: () => void): () => void {
  addEventListener('storage', onChange);
  return () => removeEventListener('storage', onChange);
}

/** A member's unsent drafts about a subject, from any tab. */
export function useStoredDrafts<Values>(subject: string, wanted = true): StoredDraft<Values>[] {
  const { storage } = useBoot();
  const name = useDraftName(subject);
  // React reads this again after its effects, by when a form that has just gone has stored its text.
  const json = useSyncExternalStore(
    watchStorage,
    () => JSON.stringify(wanted ? draftsOf(storage, name) : []),
    () => '[]',
  );
  return JSON.parse(json) as StoredDraft<Values>[];
}

/** Asks whether a draft should go for good. */
export function useDiscardQuestion(): () => Promise<boolean> {
  const t = useTranslate();
  const { ask } = useNotices();
  const action = t('draft.discard');
  return () => ask({ title: action, message: t('draft.discard_warning'), action, destructive: true });
}

/** Asks, and then removes a draft that is not in a form. */
export function useDiscardStored(): (draft: StoredDraft<unknown>) => void {
  const { storage } = useBoot();
  const agrees = useDiscardQuestion();
  return ({ key }) => void agrees().then((yes) => yes && removeDraft(storage, key));
}

export interface Draft<Values> {
  subject: string;
  /** What was typed before and never posted, or else the blank values. */
  initial: Values;
  /** For the form, which starts afresh when this changes. */
  key: number;
  isRestored: boolean;
  keeper: Keeper<Values>;
  /** For when the text has been posted. */
  discard: () => void;
  /** Puts other values in the form: by default the blank ones. */
  restart: (values?: Values) => void;
  /** Puts a stored draft in the form, and keeps what was there as another. */
  resume: (stored: StoredDraft<Values>) => void;
}

/**
 * A member's unsent text, kept in their browser. The form starts with this tab's last draft, or else with the newest
 * that no other tab has open. `adjust` changes that one to suit how the form was opened. One that does not `fit` is
 * only offered.
 */
export function useDraft<Values extends object>(
  subject: string,
  blank: Values,
  adjust = (restored: Values): Values => restored,
  fits: (stored: Values) => boolean = () => true,
): Draft<Values> {
  const { storage } = useBoot();
  const name = useDraftName(subject);
  const [keeper] = useState(() => keeperOf(storage, name, blank));
  const [found] = useState(() => {
    const free = draftsOf<Values>(storage, name).filter(({ isElsewhere, values }) => !isElsewhere && fits(values));
    const stored = free.find(({ isOwn }) => isOwn) ?? free[0];
    return stored && { ...stored, values: adjust({ ...blank, ...stored.values }) };
  });
  const [start, setStart] = useState({ initial: found?.values ?? blank, key: 0, isRestored: found !== undefined });

  useEffect(() => {
    if (found) keeper.adopt(found);
    return keeper.open();
  }, [keeper, found]);

  const show = (initial: Values, isRestored: boolean): void =>
    setStart(({ key }) => ({ initial, key: key + 1, isRestored }));
  const restart = (values = blank): void => {
    keeper.discard();
    show(values, false);
  };
  const resume = (stored: StoredDraft<Values>): void => {
    keeper.setAside();
    keeper.adopt(stored);
    show({ ...blank, ...stored.values }, true);
  };
  return { ...start, subject, keeper, discard: keeper.discard, restart, resume };
}
