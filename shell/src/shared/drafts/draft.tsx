import { Alert, Button, Row, useFormValues, useTranslate, useUser } from '@askloom/sdk/ui';
import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { useBoot } from '../../runtime/boot';
import { AskBeforeLeaving } from '../../runtime/ask-before-leaving';
import type { Storage } from '../../runtime/storage';

const DEBOUNCE_MS = 3000;

interface DraftStore<Values> {
  /** Notes what the form holds now. It is stored after a pause, or at once when the page goes. */
  change: (values: Values) => void;
  flush: () => void;
  /** For when the text has been posted. */
  discard: () => void;
}

function keeperOf<Values>(storage: Storage, key: string, blank: Values): DraftStore<Values> {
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
  return { change, flush, discard };
}

export interface Draft<Values> {
  /** What was typed before and never posted, or else the blank values. */
  initial: Values;
  /** For the form, which starts afresh when this changes. */
  key: number;
  isRestored: boolean;
  keeper: DraftStore<Values>;
  discard: () => void;
  /** Puts other values in the form: by default the blank ones. */
  restart: (values?: Values) => void;
}

function useDraftName(subject: string): string {
  return `draft:${useUser()?.id}:${subject}`;
}

function watchStorage(onChange: () => void): () => void {
  addEventListener('storage', onChange);
  return () => removeEventListener('storage', onChange);
}

/** A draft whose form is not on show, and a way to discard it. */
export function useStoredDraft<Values>(subject: string, wanted = true): [Values | undefined, () => void] {
  const { storage } = useBoot();
  const name = useDraftName(subject);
  // React reads this again after its effects, by when a form that has just gone has stored its text.
  const json = useSyncExternalStore(
    watchStorage,
    () => (wanted ? JSON.stringify(storage.read(name)) : undefined),
    () => undefined,
  );
  const discard = (): void => {
    storage.write(name, undefined);
    // A browser tells only its other tabs.
    dispatchEvent(new Event('storage'));
  };
  return [json ? (JSON.parse(json) as Values) : undefined, discard];
}

/** A member's unsent text, kept in their browser. */
export function useDraft<Values extends object>(subject: string, blank: Values): Draft<Values> {
  const { storage } = useBoot();
  const name = useDraftName(subject);
  const [keeper] = useState(() => keeperOf(storage, name, blank));
  const [start, setStart] = useState(() => {
    const stored = storage.read<Values>(name);
    return { initial: { ...blank, ...stored }, key: 0, isRestored: stored !== undefined };
  });

  useEffect(() => {
    addEventListener('pagehide', keeper.flush);
    return () => {
      removeEventListener('pagehide', keeper.flush);
      keeper.flush();
    };
  }, [keeper]);

  const restart = (initial = blank): void => {
    keeper.discard();
    setStart({ initial, key: start.key + 1, isRestored: false });
  };
  return { ...start, keeper, discard: keeper.discard, restart };
}

/** Goes inside the form whose values the draft should follow. With `quiet`, it does not say that it was restored. */
export function DraftSaver<Values>({ draft, quiet }: { draft: Draft<Values>; quiet?: boolean }): ReactNode {
  const t = useTranslate();
  const { keeper, isRestored, restart } = draft;
  const values = JSON.stringify(useFormValues<Values>());
  useEffect(() => keeper.change(JSON.parse(values) as Values), [keeper, values]);
  return (
    <>
      <AskBeforeLeaving />
      {isRestored && !quiet && (
        <Alert>
          <Row $spread>
            {t('draft.restored')}
            <Button onClick={() => restart()}>{t('draft.discard')}</Button>
          </Row>
        </Alert>
      )}
    </>
  );
}
