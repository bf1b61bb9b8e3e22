import { createGlobalStyle } from 'styled-components';

/** Below this the sidebar goes under the content. */
export const NARROW = '@media (max-width: 1099px)';

/** Below this the navigation is a drawer. */
export const PHONE = '@media (max-width: 767px)';

/**
 * The tokens, as CSS variables, and the look of plain elements. A site's theme overrides those that follow the primary
 * colour. Both are weaker than `:root`, with which a plugin's stylesheet overrides any.
 */
export const GlobalStyle = createGlobalStyle`
  :where(:root) {
    color-scheme: light dark;

    --primary: #0033ff;
    --primary-fill: light-dark(var(--primary), color-mix(in oklab, var(--primary) 84%, white));
    --on-primary: #fff;
    --link: light-dark(color-mix(in oklab, var(--primary) 88%, black), color-mix(in oklab, var(--primary) 42%, white));
    --primary-soft: color-mix(in oklab, var(--link) 10%, var(--surface));

    --surface: light-dark(#fff, #14171c);
    --surface-raised: light-dark(#fff, #1c2027);
    --surface-sunken: light-dark(#f5f6f8, #22272f);
    --text: light-dark(#1b1f27, #e4e7ec);
    --text-muted: light-dark(#59616e, #9fa8b5);
    --border: light-dark(#e2e5ea, #2f3540);
    --border-strong: light-dark(#858d9a, #6c7584);
    --success: light-dark(#14713d, #62cf8e);
    --warning: light-dark(#855700, #e6b858);
    --danger: light-dark(#bd2430, #ff9193);
    --highlight: light-dark(#fff0b3, #54480f);
    --shadow: 0 8px 28px light-dark(#1b1f2726, #0009);

    --space-1: 4px;
    --space-2: 8px;
    --space-3: 12px;
    --space-4: 16px;
    --space-5: 24px;
    --space-6: 40px;
    --radius: 6px;
    --radius-large: 10px;

    --font: system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif;
    --font-mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'Liberation Mono', monospace;
    --text-small: 0.8125rem;
    --text-ui: 0.9375rem;
    --text-large: 1.125rem;
    --text-title: 1.5rem;
  }
  :where([data-scheme='light']) { color-scheme: light; }
  :where([data-scheme='dark']) { color-scheme: dark; }

  *, ::before, ::after { box-sizing: border-box; }
  html { scroll-padding-block-start: 72px; text-size-adjust: 100%; }
  body {
    margin: 0;
    background: var(--surface);
    color: var(--text);
    font: var(--text-ui) / 1.5 var(--font);
    overflow-wrap: break-word;
  }
  h1, h2, h3, p { margin: 0; }
  h1, h2, h3 { font-weight: 600; line-height: 1.3; }
  h1 { font-size: var(--text-title); }
  h2 { font-size: var(--text-large); }
  h3 { font-size: 1rem; }
  a { color: var(--link); text-decoration: none; }
  a:hover, p a { text-decoration: underline; }
  button, input, select, textarea { color: inherit; font: inherit; }
  input { accent-color: var(--primary-fill); }
  code, kbd, pre { font-family: var(--font-mono); }
  ::placeholder { color: var(--text-muted); }
  mark { background: var(--highlight); color: var(--text); }
  svg { flex: none; }
  :where(.lucide) { fill: none; stroke: currentColor; stroke-linecap: round; stroke-linejoin: round; }
  :where(.lucide:not([stroke-width])) { stroke-width: 2; }
  /* An empty field has no text to take its direction from. */
  [dir='rtl'] :placeholder-shown { direction: rtl; }
  [data-mirrored]:dir(rtl) { scale: -1 1; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }

  @media (prefers-reduced-motion: reduce) {
    *, ::before, ::after { animation-duration: 0s !important; transition-duration: 0s !important; }
  }
`;
