import type { SlotProps } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { createGlobalStyle } from 'styled-components';

// Each colour has a contrast of at least 4.5 on --surface-sunken, in light and in dark.
const Style = createGlobalStyle`
  [data-post-body] {
    .hljs-comment, .hljs-quote { color: var(--text-muted); }
    .hljs-keyword, .hljs-doctag, .hljs-template-tag, .hljs-name, .hljs-selector-tag {
      color: light-dark(#8a2bb0, #d5a3f7);
    }
    .hljs-string, .hljs-regexp, .hljs-char, .hljs-code, .hljs-link, .hljs-addition { color: var(--success); }
    .hljs-number, .hljs-literal, .hljs-symbol, .hljs-bullet, .hljs-variable, .hljs-template-variable {
      color: light-dark(#a34407, #f5ab72);
    }
    .hljs-title, .hljs-section, .hljs-selector-id, .hljs-selector-class, .hljs-attr, .hljs-attribute {
      color: light-dark(#1558b8, #8dbcff);
    }
    .hljs-type, .hljs-built_in, .hljs-meta, .hljs-selector-attr, .hljs-selector-pseudo {
      color: light-dark(#0b6a75, #6fd0d8);
    }
    .hljs-deletion { color: var(--danger); }
    .hljs-subst { color: var(--text); }
    .hljs-section, .hljs-strong { font-weight: 600; }
    .hljs-emphasis { font-style: italic; }
  }
`;

export function CodeColours({ element }: SlotProps['post']): ReactNode {
  return element.querySelector('[class^=hljs-]') && <Style />;
}
