import { type Remote, subjectOf } from '@askloom/sdk/contract';
import { useNotices, useReachableUploads, useTranslate } from '@askloom/sdk/ui';
import { useCallback, useEffect, useLayoutEffect, useMemo, useState, type ReactNode } from 'react';
import { Slot } from '../../plugins/slot';
import { copyText } from '../../ui/copy';
import { Prose } from '../../ui/prose';
import { useScrollingBlocks } from '../../ui/use-scrolling-blocks';

function holdsMatch(element: HTMLElement, { post_selector: selector }: Remote): boolean {
  try {
    return !selector || element.querySelector(selector) !== null;
  } catch {
    return false;
  }
}

interface PostBodyProps {
  html: string;
  /** Whose text it is, if it is a post's. */
  of?: [type: 'question' | 'answer' | 'comment', wireId: string];
}

/** Shows HTML that the server has sanitised. */
export function PostBody({ html: given, of }: PostBodyProps): ReactNode {
  const html = useReachableUploads()(given);
  const t = useTranslate();
  const { toast } = useNotices();
  // A plugin's selector can only be tried on HTML that is in the document.
  const [drawn, setDrawn] = useState<{ element: HTMLElement; html: string } | null>(null);
  const onDrawn = useCallback((element: HTMLElement | null) => setDrawn(element && { element, html }), [html]);
  const element = drawn?.element ?? null;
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
  }, [element, html]);
  useScrollingBlocks(element, html);

  return (
    <>
      <Prose ref={onDrawn} dir="auto" data-post-body data-part="post" dangerouslySetInnerHTML={content} />
      {element && drawn?.html === html && (
        <Slot
          key={html}
          name="post"
          props={{ element, subject: of ? subjectOf(...of) : null }}
          only={(remote) => holdsMatch(element, remote)}
        />
      )}
    </>
  );
}
