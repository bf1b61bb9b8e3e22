import type { FieldValues } from '@askloom/sdk/contract';
import { Alert, Badge, Row, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useLocale } from '../../ui/time';
import { useFields } from './fields-api';
import { formatValue } from './format-value';

const Wrapping = styled(Badge)`
  display: inline;
  white-space: normal;
  overflow-wrap: anywhere;
`;

/** In a row of a list, a warning is a badge too, with its label alone. */
export function FieldBadges({ values, inRow = false }: { values: FieldValues; inRow?: boolean }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const shown = useFields().filter(
    ({ name, display = 'value', listed }) =>
      Object.hasOwn(values, name) &&
      values[name] !== false &&
      (inRow ? listed && display !== 'value' : display === 'badge'),
  );
  if (shown.length === 0) return null;

  return (
    <Row data-part="field-badges">
      {shown.map((field) => {
        const { name, label, description, display, tone } = field;
        const isWarning = display === 'warning';
        const value = values[name] ?? true;
        return (
          <Wrapping key={name} data-field={name} $tone={isWarning ? 'warning' : tone} title={description || undefined}>
            {label}{' '}
            {value !== true && !isWarning && <bdi suppressHydrationWarning>{formatValue(field, value, locale, t)}</bdi>}
          </Wrapping>
        );
      })}
    </Row>
  );
}

/** What is to be known of a post before reading it. */
export function FieldMarks({ post }: { post: { fields?: FieldValues; warnings?: string[] } }): ReactNode {
  return (
    <>
      {post.warnings?.map((warning) => (
        <Alert key={warning} tone="warning">
          <p dir="auto">{warning}</p>
        </Alert>
      ))}
      {post.fields && <FieldBadges values={post.fields} />}
    </>
  );
}
