import type { FieldValues } from '@askloom/sdk/contract';
import { Muted, useTranslate } from '@askloom/sdk/ui';
import type { ComponentType, ReactNode } from 'react';
import { useLocale } from '../../ui/time';
import { useFields } from './fields-api';
import { formatValue } from './format-value';

interface FieldChangesProps {
  /** Null for the first version. */
  before: FieldValues | null;
  after: FieldValues;
  /** Goes around each field's values. */
  Frame: ComponentType<{ children: ReactNode }>;
}

/** The fields that differ between two versions. */
export function FieldChanges({ before, after, Frame }: FieldChangesProps): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  return useFields().map((field) => {
    const [old, now] = [before ?? {}, after].map(
      (values) => Object.hasOwn(values, field.name) && formatValue(field, values[field.name] ?? '', locale, t),
    );
    return (
      old !== now && (
        <div key={field.name} data-field={field.name}>
          <Muted>{field.label}</Muted>
          <Frame>
            {old && <del dir="auto">{old}</del>}
            {old && now && ' '}
            {now && (before ? <ins dir="auto">{now}</ins> : <bdi>{now}</bdi>)}
          </Frame>
        </div>
      )
    );
  });
}
