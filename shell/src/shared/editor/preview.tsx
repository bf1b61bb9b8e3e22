import { Muted, Stack, useCall, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { PostBody } from '../posts/post-body';

const DEBOUNCE_MS = 250;

const Sheet = styled(Stack)`
  /* Room for one line, so that the first reply moves nothing. */
  min-block-size: calc(1.6rem + 2 * var(--space-4) + 2px);
  padding: var(--space-4);
  border: 1px dashed var(--border-strong);
  border-radius: var(--radius);
`;

/** Rendered by the server, so it is exactly what will be saved. */
export function Preview({ content }: { content: string }): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const [html, setHtml] = useState('');
  const [hasFailed, setFailed] = useState(false);

  const render = useEffectEvent((text: string) => call('POST post/render', { content: text }, { quiet: true }));
  useEffect(() => {
    let isLatest = true;
    const refresh = async (): Promise<void> => {
      const rendered = await render(content).catch(() => undefined);
      if (!isLatest) return;
      setFailed(rendered === undefined);
      if (rendered !== undefined) setHtml(rendered);
    };
    const timer = setTimeout(() => void refresh(), DEBOUNCE_MS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [content]);

  return (
    <Sheet as="section" aria-label={t('editor.preview.title')} $gap={2}>
      {html && <PostBody html={html} />}
      {hasFailed && <Muted as="p">{t('editor.preview.failed')}</Muted>}
    </Sheet>
  );
}
