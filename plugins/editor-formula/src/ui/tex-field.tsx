import { Button, controlStyle, Field, Row, useField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { TEMPLATES } from './templates';

const Area = styled.textarea`
  ${controlStyle}
  font-family: var(--font-mono);
  resize: vertical;
`;

const TemplateButton = styled(Button)`
  min-block-size: 28px;
  padding-inline: var(--space-2);
  font-size: var(--text-small);
`;

/** The TeX box, and the templates that go in at its cursor. */
export function TexField(): ReactNode {
  const t = useTranslate();
  const field = useField<string>('tex', (tex) => (tex.trim() ? undefined : t('errors.missing')));

  const add = (template: string): void => {
    const area = document.getElementById(field.control.id) as HTMLTextAreaElement;
    area.setRangeText(template, area.selectionStart, area.selectionEnd, 'end');
    area.focus();
    field.setValue(area.value);
  };

  return (
    <>
      <Field field={field} label={t('dialog.tex')}>
        <Area
          {...field.control}
          autoFocus
          dir="ltr"
          rows={4}
          spellCheck={false}
          autoCapitalize="off"
          value={field.value}
          onChange={({ target }) => field.setValue(target.value)}
        />
      </Field>
      <Row role="group" aria-label={t('dialog.templates')} $gap={1}>
        {Object.entries(TEMPLATES).map(([name, template]) => (
          <TemplateButton key={name} onClick={() => add(template)}>
            {t(`templates.${name}`)}
          </TemplateButton>
        ))}
      </Row>
    </>
  );
}
