// Each form keeps its text under a key of its own, so that no tab can overwrite or remove another's.
import type { Storage } from '../../runtime/storage';

const DEBOUNCE_MS = 3000;

const newId = (): string => Math.random().toString(36).slice(2);

const DOCUMENT_ID = newId();

export interface StoredDraft<Values> {
  key: string;
  savedAt: number;
  values: Values;
  /** A form in another tab has it, or had it when that tab crashed. */
  isElsewhere: boolean;
  /** It was last written in this tab, perhaps before a reload. */
  isOwn: boolean;
}

/** The notes about a draft lie among its values. */
type Entry<Values> = Values & { $tab?: string; $openIn?: string };

/** The unsent drafts of one name, newest first. */
export function draftsOf<Values>(storage: Storage, name: string): StoredDraft<Values>[] {
  return storage
    .list<Entry<Values>>(name)
    .filter(({ key }) => key === name || key.startsWith(`${name}#`))
    .map(({ key, at, value: { $tab, $openIn = DOCUMENT_ID, ...values } }) => ({
      key,
      savedAt: at,
      values: values as Values,
      isElsewhere: $openIn !== DOCUMENT_ID,
      isOwn: $tab === storage.tabId(),
    }))
    .sort((one, other) => other.savedAt - one.savedAt);
}

/** A browser tells only its other tabs of a change. */
function announce(): void {
  dispatchEvent(new Event('storage'));
}

export function removeDraft(storage: Storage, key: string): void {
  storage.write(key, undefined);
  announce();
}

export interface Keeper<Values> {
  key: string;
  /** Notes what the form holds now. It is stored after a pause, or at once when the page goes. */
  change: (values: Values) => void;
  /** Whether the form holds anything that is worth keeping. */
  hasText: () => boolean;
  /** Makes what the form holds a draft of its own, which no form has open. */
  setAside: () => void;
  /** Moves a stored draft here. */
  adopt: (draft: StoredDraft<Values>) => void;
  discard: () => void;
  /** For as long as the form is on show. Returns what ends that. */
  open: () => () => void;
}

export function keeperOf<Values extends object>(storage: Storage, name: string, blank: Values): Keeper<Values> {
  const key = `${name}#${newId()}`;
  let held = blank;
  let timer: number | undefined;

  const hasText = (): boolean =>
    JSON.stringify(held) !== JSON.stringify(blank) &&
    Object.values({ ...(held as { fields?: object }).fields, ...held }).some(
      (value) => (value as { length?: number } | null)?.length,
    );
  const store = (under: string, openIn?: string): void => {
    clearTimeout(timer);
    storage.write(under, hasText() ? { ...held, $tab: storage.tabId(), $openIn: openIn } : undefined);
  };
  const save = (): void => store(key, DOCUMENT_ID);
  const close = (): void => store(key);
  // Another tab has resumed or discarded this draft, which is still being written here.
  const restore = (event: Event): void => void (event.isTrusted && hasText() && !storage.read(key) && save());
  const listeners = Object.entries({ pagehide: close, pageshow: save, storage: restore });

  return {
    key,
    hasText,
    change(values) {
      held = values;
      clearTimeout(timer);
      timer = setTimeout(save, DEBOUNCE_MS);
    },
    setAside: () => store(`${name}#${newId()}`),
    adopt(draft) {
      held = draft.values;
      save();
      removeDraft(storage, draft.key);
    },
    discard() {
      held = blank;
      save();
    },
    open() {
      for (const [type, listener] of listeners) addEventListener(type, listener);
      return () => {
        for (const [type, listener] of listeners) removeEventListener(type, listener);
        close();
      };
    },
  };
}
