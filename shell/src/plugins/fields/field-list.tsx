import type { FieldOwner, FieldValues } from '@askloom/sdk/contract';
import { Link, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useLocale } from '../../ui/time';
import { FieldBadges } from './field-marks';
import { useFields } from './fields-api';
import { filteredPath } from './filters';
import { formatValue } from './format-value';

const List = styled.dl`
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2) var(--space-5);
  margin: 0;
  padding: var(--space-3) var(--space-4);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  font-size: 0.875rem;
  overflow-wrap: anywhere;

  dt {
    color: var(--text-muted);
    font-size: var(--text-small);
  }
  dd {
    margin: 0;
    font-weight: 500;
  }
  &:where([data-in-row='true']) {
    gap: 0 var(--space-4);
    padding: 0;
    border: 0;
    font-size: var(--text-small);
  }
  &[data-in-row='true'] > div > * {
    display: inline;
  }
`;

/** The lists that can be filtered by a field. */
const LISTS: Partial<Record<FieldOwner, string>> = { question: '/questions', member: '/users' };

interface FieldListProps {
  values: FieldValues;
  inRow?: boolean;
}

function Values({ values, inRow = false }: FieldListProps): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const shown = useFields().filter(
    ({ name, listed, display = 'value' }) => display === 'value' && Object.hasOwn(values, name) && (listed || !inRow),
  );
  if (shown.length === 0) return null;

  return (
    <List data-part="fields" data-in-row={inRow}>
      {shown.map((field) => {
        const value = values[field.name] ?? '';
        const list = !inRow && ['choice', 'boolean'].includes(field.type) && LISTS[field.on];
        // The server and the browser may space a date differently.
        const text = <bdi suppressHydrationWarning>{formatValue(field, value, locale, t)}</bdi>;
        return (
          <div key={field.name} data-part="field" data-field={field.name}>
            <dt>
              <bdi>{field.label}</bdi>
            </dt>{' '}
            <dd>
              {list ? (
                <Link to={filteredPath(list, new URLSearchParams(), [`${field.name}:${value}`])} rel="nofollow">
                  {text}
                </Link>
              ) : /^https?:\/\/\S+$/.test(String(value)) ? (
                <a href={String(value)} rel="nofollow ugc noopener">
                  {text}
                </a>
              ) : (
                text
              )}
            </dd>
          </div>
        );
      })}
    </List>
  );
}

/** The values that something has. A row of a list shows only the fields that are meant for that, badges too. */
export function FieldList(props: FieldListProps): ReactNode {
  return (
    <>
      {props.inRow && <FieldBadges {...props} />}
      <Values {...props} />
    </>
  );
}
