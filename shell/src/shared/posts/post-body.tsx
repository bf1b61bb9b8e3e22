import { useNotices, useReachableUploads, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useLayoutEffect, useMemo, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Slot } from '../../plugins/slot';
import { copyText } from '../../ui/copy';
import { tagStyle } from './tag-list';

const Prose = styled.div`
  min-inline-size: 0;
  font-size: 1rem;
  line-height: 1.6;

  :is(p, ul, ol, dl, pre, table, blockquote, details) {
    margin-block: 0 1em;
  }
  :is(h1, h2, h3, h4, h5, h6) {
    margin-block: 1.3em 0.5em;
    font-size: 1rem;
  }
  h1 {
    font-size: 1.3rem;
  }
  h2 {
    font-size: 1.15rem;
  }
  > :first-child {
    margin-block-start: 0;
  }
  > :last-child,
  :is(blockquote, .footnote-item) > :last-child,
  li > :is(ul, ol):not(p + *) {
    margin-block-end: 0;
  }
  :is(p, li, h1, h2, h3, h4, h5, h6) {
    unicode-bidi: plaintext;
  }
  :is(ul, ol) {
    padding-inline-start: 1.7em;
  }
  a[href] {
    text-decoration: underline;
    text-decoration-color: color-mix(in srgb, currentColor 45%, transparent);
    text-underline-offset: 2px;
  }
  [id] {
    /* Clear of the top bar, which has two rows on a phone. */
    scroll-margin-block-start: 7rem;
  }
  a.mention {
    font-weight: 500;
    text-decoration: none;
  }
  img {
    max-inline-size: 100%;
    block-size: auto;
  }
  a[data-original] {
    cursor: zoom-in;
  }
  hr {
    margin-block: 1.5em;
    border: 0;
    border-block-start: 1px solid var(--border);
  }
  blockquote {
    margin-inline: 0;
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--border-strong);
    color: var(--text-muted);
  }
  :is(code, kbd) {
    padding: 0.1em 0.35em;
    border-radius: 4px;
    background: var(--surface-sunken);
    font-size: 0.875em;
  }
  /* Otherwise the hyphens of --force would move to its other end in a sentence that runs from right to left. */
  :is(code, kbd, samp):not(pre *) {
    direction: ltr;
    unicode-bidi: isolate;
  }
  :is(a.mention, .tag-name) {
    unicode-bidi: plaintext;
  }
  kbd {
    border: 1px solid var(--border-strong);
  }
  pre {
    position: relative;
    overflow: auto;
    border-radius: var(--radius);
    background: var(--surface-sunken);
    direction: ltr;
  }
  pre code {
    display: block;
    max-block-size: 36rem;
    padding: var(--space-3) var(--space-4);
    overflow: auto;
    line-height: 1.5;
    outline-offset: -2px;
  }
  pre button {
    position: absolute;
    inset-block-start: var(--space-2);
    inset-inline-end: var(--space-2);
    padding: 2px var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    font: var(--text-small) / 1.5 var(--font);
    cursor: pointer;
    user-select: none;
  }
  pre:not(:hover, :focus-within) button {
    opacity: 0;
  }
  table {
    display: block;
    overflow-x: auto;
    border-collapse: collapse;
  }
  :is(th, td) {
    padding: 6px var(--space-3);
    border: 1px solid var(--border);
  }
  th {
    background: var(--surface-sunken);
  }
  .task-list-item {
    list-style: none;
  }
  .task-list-item input {
    margin-inline: -1.4em 0.2em;
  }
  .footnotes {
    font-size: 0.875rem;
  }
  .tag-name {
    ${tagStyle}
    background: var(--surface-sunken);
    color: inherit;
  }
`;

/** Not every browser lets the keyboard reach what scrolls. */
function focusableIfScrolling(block: Element): void {
  if (block.scrollWidth > block.clientWidth || block.scrollHeight > block.clientHeight)
    block.setAttribute('tabindex', '0');
}

/** Shows HTML that the server has sanitised. */
export function PostBody({ html: given }: { html: string }): ReactNode {
  const html = useReachableUploads()(given);
  const t = useTranslate();
  const { toast } = useNotices();
  const [element, setElement] = useState<HTMLElement | null>(null);
  // A new object would make React write the HTML again, and with that drop the buttons.
  const content = useMemo(() => ({ __html: html }), [html]);

  useEffect(() => {
    const buttons = Array.from(element?.querySelectorAll('pre > code') ?? [], (code) => {
      const button = Object.assign(document.createElement('button'), { type: 'button', textContent: t('post.copy') });
      button.onclick = async () =>
        (await copyText(code)) ? toast(t('post.copied')) : toast(t('post.selected'), 'info');
      code.after(button);
      return button;
    });
    return () => buttons.forEach((button) => button.remove());
  }, [element, html, t, toast]);

  useEffect(() => {
    const images = element?.querySelectorAll<HTMLImageElement>('img[src*="/uploads/post/"]:not(a img)') ?? [];
    const links = Array.from(images, (image) => {
      const link = Object.assign(document.createElement('a'), {
        href: image.src,
        target: '_blank',
        rel: 'noreferrer',
        title: t('post.open_image'),
      });
      link.dataset.original = '';
      image.replaceWith(link);
      link.append(image);
      return link;
    });
    return () => links.forEach((link) => link.replaceWith(...link.children));
  }, [element, html, t]);

  // Done with the HTML itself, so that assistive software never meets a post without it.
  useLayoutEffect(() => {
    for (const box of element?.querySelectorAll('input') ?? []) box.ariaLabel = box.parentElement?.textContent ?? '';
    const observer = new ResizeObserver((entries) => entries.forEach(({ target }) => focusableIfScrolling(target)));
    for (const block of element?.querySelectorAll('pre, pre > code, table') ?? []) {
      focusableIfScrolling(block);
      observer.observe(block);
    }
    return () => observer.disconnect();
  }, [element, html]);

  return (
    <>
      <Prose ref={setElement} dir="auto" data-post-body dangerouslySetInnerHTML={content} />
      {element && <Slot key={html} name="post" props={{ element }} />}
    </>
  );
}
