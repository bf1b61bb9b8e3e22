import { Badge, Link, Muted, useNavigate, useTranslate } from '@askloom/sdk/ui';
import { Lock, TriangleAlert } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import styled from 'styled-components';
import type { Source, Summary } from '../types';

const Prose = styled.div`
  font-size: 1rem;
  line-height: 1.6;
  overflow-wrap: anywhere;

  > * {
    margin-block: 0;
  }
  > * + * {
    margin-block-start: var(--space-3);
  }
  ul,
  ol {
    padding-inline-start: 1.5em;
  }
  a {
    margin-inline: 1px;
    padding: 1px 3px;
    border-radius: var(--radius);
    background: var(--primary-soft);
    font-size: var(--text-small);
    text-decoration: none;
    white-space: nowrap;
  }
  code {
    padding: 0.1em 0.35em;
    border-radius: var(--radius);
    background: var(--surface-sunken);
    font-size: 0.875em;
  }
  pre {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    white-space: pre-wrap;
  }
  pre code {
    padding: 0;
  }
  blockquote {
    margin-inline: 0;
    padding-inline-start: var(--space-3);
    border-inline-start: 3px solid var(--border);
  }
  table {
    border-collapse: collapse;
  }
  th,
  td {
    padding: var(--space-1) var(--space-2);
    border: 1px solid var(--border);
    text-align: start;
  }
`;

const List = styled.ul`
  display: grid;
  gap: var(--space-1);
  margin: 0;
  padding: var(--space-3) 0 0;
  border-block-start: 1px solid var(--border);
  list-style: none;

  li {
    display: grid;
    grid-template-columns: 1.75em minmax(0, 1fr);
    align-items: baseline;
    min-block-size: 24px;
  }
`;

const Warning = styled.p`
  color: var(--warning);
  font-size: var(--text-small);

  svg {
    vertical-align: -2px;
  }
`;

function SourceRow({ number, source }: { number: number; source: Source }): ReactNode {
  return (
    <li>
      <Muted>[{number}]</Muted>
      <div>
        <Link to={source.path}>
          <bdi>{source.title}</bdi>
        </Link>{' '}
        {source.restrictedSpace && (
          <Badge>
            <Lock size={12} aria-hidden /> <bdi>{source.restrictedSpace}</bdi>
          </Badge>
        )}
        {source.warnings.map((warning) => (
          <Warning key={warning}>
            <TriangleAlert size={14} aria-hidden /> <bdi>{warning}</bdi>
          </Warning>
        ))}
      </div>
    </li>
  );
}

/** The text, and under it the threads that it cites. */
export function SummaryText({ html, sources, cited }: Pick<Summary, 'html' | 'sources' | 'cited'>): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  // Its links are plain HTML, which would load the site anew.
  const follow = (event: MouseEvent): void => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    const source = sources.find(({ path }) => href?.endsWith(path));
    if (!source || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(source.path);
  };
  return (
    <>
      <Prose dir="auto" onClick={follow} dangerouslySetInnerHTML={{ __html: html }} />
      {cited.length > 0 && (
        <List aria-label={t('summary.sources')}>
          {sources.map(
            (source, at) => cited.includes(at + 1) && <SourceRow key={source.path} number={at + 1} source={source} />,
          )}
        </List>
      )}
    </>
  );
}
