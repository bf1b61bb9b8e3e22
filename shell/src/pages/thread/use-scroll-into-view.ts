import { useEffect, useRef, type RefObject } from 'react';

/** Brings an element into view and gives it the focus, when the address comes to point at it. */
export function useScrollIntoView<Target extends HTMLElement>(
  linked: boolean,
  block: ScrollLogicalPosition,
): RefObject<Target | null> {
  const target = useRef<Target>(null);
  useEffect(() => {
    if (!linked) return;
    target.current?.scrollIntoView({ block });
    target.current?.focus({ preventScroll: true });
  }, [linked, block]);
  return target;
}
