import type { FieldView } from '@askloom/sdk/contract';
import { Muted } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useFields } from './fields-api';

function exampleFor({ type, choices: [first] }: FieldView): string {
  if (first) return /\s/.test(first.value) ? `"${first.value}"` : first.value;
  return { text: 'value', choice: 'value', number: '>5', date: '>2030-12-31', boolean: 'true' }[type];
}

/** The search operators that the fields of posts add. */
export function FieldOperators(): ReactNode {
  return useFields('question', 'answer').map((field) => (
    <p key={field.name}>
      <code>{`${field.name}:${exampleFor(field)}`}</code> <Muted>{field.label}</Muted>
    </p>
  ));
}
