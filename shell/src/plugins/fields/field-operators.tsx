import type { FieldView } from '@askloom/sdk/contract';
import { Muted } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useFields } from './fields-api';

function exampleFor({ type, display, choices: [first] }: FieldView): string {
  if (display === 'warning') return '*';
  if (first) return /\s/.test(first.value) ? `"${first.value}"` : first.value;
  return { text: 'value', choice: 'value', number: '>5', date: '>2030-12-31', boolean: 'true' }[type];
}

/** The search operators that the fields of posts add. Of the badges, only those that matter enough to be in lists. */
export function FieldOperators(): ReactNode {
  return useFields('question', 'answer')
    .filter(({ display, listed }) => display !== 'badge' || listed)
    .map((field) => (
      <p key={field.name}>
        <code>{`${field.name}:${exampleFor(field)}`}</code> <Muted>{field.label}</Muted>
      </p>
    ));
}
