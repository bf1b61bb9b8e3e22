import { Alert, Button, ButtonLink, Card, Muted, Row, type SlotProps, Stack, VisuallyHidden } from '@askloom/sdk/ui';
import { usePublicSettings, useTranslate, useUser } from '@askloom/sdk/ui';
import { Sparkles } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import styled from 'styled-components';
import type { Settings } from '../settings';
import { SummaryText } from './summary-text';
import { type SummaryState, useSummary } from './use-summary';

const Heading = styled.h2`
  display: flex;
  align-items: center;
  gap: var(--space-2);
  min-block-size: 36px;
  font-size: 1rem;
  outline: none;

  svg {
    color: var(--link);
  }
`;

const ICON = <Sparkles size={16} aria-hidden />;

/** A query's words make a title, and its operators do not. */
function askPath(query: string): string {
  const title = query.replace(/(^|\s)(\[[^\]]*\]|-"[^"]*"|-\S+|[a-z_]+:[^\s:/]\S*)(?=\s|$)/g, '').replaceAll('"', '');
  return `/questions/ask?${new URLSearchParams({ title: title.trim() })}`;
}

function Ending({ state: { outcome, html, cited } }: { state: SummaryState }): ReactNode {
  const t = useTranslate();
  if (outcome === 'failed') return <Alert tone="danger">{t(html ? 'summary.broke_off' : 'summary.failed')}</Alert>;
  if (outcome === 'unanswered') return <p role="status">{t('summary.unanswered')}</p>;
  if (outcome === 'cut' || outcome === 'stopped') return <Alert>{t(`summary.${outcome}`)}</Alert>;
  return outcome && cited.length === 0 && <Alert tone="warning">{t('summary.uncited')}</Alert>;
}

interface PanelProps {
  query: string;
  model: string;
  /** Says whose summary it is, and of what. */
  id: string;
}

function Panel({ query, model, id }: PanelProps): ReactNode {
  const t = useTranslate();
  const { state, isRunning, start, stop } = useSummary(query, id);
  const [wasPressed, setPressed] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  const isOpen = state !== undefined;
  // The focus goes with the button that had it, at the start and again at the end.
  useEffect(() => {
    if (isOpen && wasPressed && document.activeElement === document.body)
      heading.current?.focus({ preventScroll: true });
  }, [isOpen, isRunning, wasPressed]);

  if (!state)
    return (
      <Button busy={isRunning} onClick={() => (setPressed(true), start())}>
        {ICON} {t('summary.start')}
      </Button>
    );

  const { outcome, html, sources, hasWithheld } = state;
  const canRetry = outcome === 'stopped' || outcome === 'failed';
  return (
    <Card as="section" aria-label={t('summary.title')}>
      <Stack $gap={3}>
        <Row $spread>
          <Heading ref={heading} tabIndex={-1}>
            {ICON} {t('summary.title')}
          </Heading>
          {(isRunning || canRetry) && (
            <Button onClick={isRunning ? stop : start}>{t(isRunning ? 'summary.stop' : 'summary.retry')}</Button>
          )}
        </Row>
        {html && <SummaryText {...state} />}
        {!outcome && !html && <Muted>{t('summary.reading', { count: sources.length })}</Muted>}
        <VisuallyHidden role="status">{outcome === 'done' && t('summary.ready')}</VisuallyHidden>
        <Ending state={state} />
        {hasWithheld && <Muted>{t('summary.withheld')}</Muted>}
        {html && <Muted>{t('summary.by_model', { model })}</Muted>}
        {outcome && (
          <ButtonLink variant={outcome === 'unanswered' ? 'primary' : 'secondary'} to={askPath(query)}>
            {t('summary.ask')}
          </ButtonLink>
        )}
      </Stack>
    </Card>
  );
}

export function SearchSummary({ query }: SlotProps['search']): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const model = usePublicSettings<Settings>().chat_model?.trim();
  if (!model) return null;
  if (!user)
    return (
      <ButtonLink to="/users/login">
        {ICON} {t('summary.log_in')}
      </ButtonLink>
    );
  const id = `${user.id} ${query}`;
  return <Panel key={id} id={id} query={query} model={model} />;
}
