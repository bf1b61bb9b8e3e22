import { useLayoutEffect } from 'react';

function focusableIfScrolling(block: Element): void {
  if (block.scrollWidth > block.clientWidth || block.scrollHeight > block.clientHeight)
    block.setAttribute('tabindex', '0');
}

/** Not every browser lets the keyboard reach the code and the tables that scroll in an element's HTML. */
export function useScrollingBlocks(element: HTMLElement | null, html: string): void {
  useLayoutEffect(() => {
    const observer = new ResizeObserver((entries) => entries.forEach(({ target }) => focusableIfScrolling(target)));
    for (const block of element?.querySelectorAll('pre, pre > code, table') ?? []) {
      focusableIfScrolling(block);
      observer.observe(block);
    }
    return () => observer.disconnect();
  }, [element, html]);
}
