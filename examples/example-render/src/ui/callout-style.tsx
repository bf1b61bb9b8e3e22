import type { SlotProps } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { createGlobalStyle } from 'styled-components';

// Built from the site's tokens, so it follows light and dark by itself.
const Style = createGlobalStyle`
  [data-post-body] blockquote.callout {
    --tone: var(--link);
    padding: var(--space-3) var(--space-4);
    border-color: var(--tone);
    border-radius: var(--radius);
    background: color-mix(in oklab, var(--tone) 8%, var(--surface));
    color: var(--text);

    &.callout-tip { --tone: var(--success); }
    &.callout-warning { --tone: var(--warning); }
    &.callout-caution { --tone: var(--danger); }

    .callout-title { margin-block-end: var(--space-1); color: var(--tone); }
    p:empty { display: none; }
  }
`;

export function CalloutStyle({ element }: SlotProps['post']): ReactNode {
  return element.querySelector('.callout') && <Style />;
}
