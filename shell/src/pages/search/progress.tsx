import type { Input } from '@askloom/sdk/contract';
import { useCall } from '@askloom/sdk/ui';
import { type MouseEvent, type ReactNode, useCallback, useEffect } from 'react';

type Step = Input<'POST search/progress'>['step'];

interface Search {
  id: string;
  q: string;
  at: number;
}

const STORAGE_KEY = 'askloom:searches';
const SAME_SEARCH_MS = 30 * 60_000;
const RIGHT_BUTTON = 2;

let recent: Search[] = [];

/** A query is one search for half an hour in this tab, however often it is sorted, reloaded or returned to. */
function searchIdOf(q: string): string {
  try {
    recent = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '') as Search[];
  } catch {
    // Nothing is stored, or the browser forbids it. What this page remembers will do.
  }
  const known = recent.find((search) => search.q === q && Date.now() - search.at < SAME_SEARCH_MS);
  const id = known?.id ?? Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('');
  const others = recent.filter((search) => search.q !== q && Date.now() - search.at < SAME_SEARCH_MS);
  recent = [...others, { id, q, at: Date.now() }];
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(recent));
  } catch {
    // As above.
  }
  return id;
}

/** Goes around a search's results. If a plugin listens, it tells the site that they were shown, and when one is opened. */
export function Progress({
  q,
  count,
  isWanted,
  children,
}: {
  q: string;
  count: number;
  isWanted: boolean;
  children: ReactNode;
}): ReactNode {
  const call = useCall();
  const report = useCallback(
    (step: Step): void => {
      if (!isWanted) return;
      call('POST search/progress', { search_id: searchIdOf(q), step, q, count }, { quiet: true }).catch(
        () => undefined,
      );
    },
    [call, q, count, isWanted],
  );
  useEffect(() => report('shown'), [report]);

  const follow = ({ target }: MouseEvent): void => {
    if (target instanceof Element && target.closest('h2 a')) report('followed');
  };
  // A page is not told what is chosen from a link's menu, which on a phone is the only way to a new tab.
  return (
    <div onClick={follow} onAuxClick={(event) => event.button !== RIGHT_BUTTON && follow(event)} onContextMenu={follow}>
      {children}
    </div>
  );
}
