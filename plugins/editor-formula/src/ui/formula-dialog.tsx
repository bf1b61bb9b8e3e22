import { CheckboxField, Form, SubmitButton, useFormValues, useTranslate, type SlotProps } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { draftOf, markdownOf, type Draft } from './delimiters';
import { FormulaPreview } from './formula-preview';
import { TexField } from './tex-field';

function LivePreview(): ReactNode {
  return <FormulaPreview {...useFormValues<Draft>()} />;
}

export function FormulaDialog({ selection, insert }: SlotProps['editor-dialog']): ReactNode {
  const t = useTranslate();
  return (
    <Form initial={draftOf(selection)} onSubmit={(draft) => insert(markdownOf(draft))}>
      <TexField />
      <LivePreview />
      <CheckboxField name="inline" label={t('dialog.inline')} />
      <SubmitButton>{t('dialog.insert')}</SubmitButton>
    </Form>
  );
}
