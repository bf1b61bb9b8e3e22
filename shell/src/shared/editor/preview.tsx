import { isFailure, Muted, Stack, useCall, useTranslate } from '@askloom/sdk/ui';
import { useContext, useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { NO_REPLY } from '../../runtime/transport';
import { PostBody } from '../posts/post-body';
import { EditedPostContext } from './edited-post';

/** The default rate limit on previews is above what this lets through. */
const DEBOUNCE_MS = 250;
const RETRY_SECONDS = 5;

/** How long to wait after a failure that will pass, such as the rate limit or a busy site. */
function retryDelayMs(error: unknown): number | undefined {
  if (!isFailure(error) || ![NO_REPLY, 429, 503].includes(error.code)) return undefined;
  return ((error.data as { retry_after?: number } | null)?.retry_after ?? RETRY_SECONDS) * 1000;
}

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
  const edited = useContext(EditedPostContext);
  const [html, setHtml] = useState(edited?.html ?? '');
  const [hasFailed, setFailed] = useState(false);
  /** Typing asks for nothing before this time. */
  const retryAt = useRef(0);

  const render = useEffectEvent((text: string) =>
    call('POST post/render', { content: text, object_id: edited?.id }, { quiet: true }),
  );
  useEffect(() => {
    let isLatest = true;
    const refresh = async (): Promise<void> => {
      try {
        const rendered = await render(content);
        retryAt.current = 0;
        if (!isLatest) return;
        setFailed(false);
        setHtml(rendered);
      } catch (error) {
        const delayMs = retryDelayMs(error);
        if (delayMs !== undefined) retryAt.current = Date.now() + delayMs;
        if (!isLatest) return;
        setFailed(true);
        if (delayMs !== undefined) timer = schedule();
      }
    };
    const schedule = (): ReturnType<typeof setTimeout> =>
      setTimeout(() => void refresh(), Math.max(DEBOUNCE_MS, retryAt.current - Date.now()));
    let timer = schedule();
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
