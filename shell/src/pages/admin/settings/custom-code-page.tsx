import { Alert, Stack, TextAreaField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { SettingsPage, useFieldTexts } from './settings-page';

const PARTS = ['custom_css', 'custom_head', 'custom_header', 'custom_footer', 'custom_sidebar'];

const Monospaced = styled(Stack)`
  textarea {
    font-family: var(--font-mono);
    font-size: var(--text-small);
  }
`;

export function CustomCodePage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('css-html');
  return (
    <SettingsPage
      title={t('admin.css-html.title')}
      path="admin/siteinfo/custom-css-html"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {() => (
        <Monospaced>
          <Alert>{t('admin.css-html.note')}</Alert>
          {PARTS.map((name) => (
            <TextAreaField key={name} {...field(name)} rows={6} dir="ltr" spellCheck={false} />
          ))}
        </Monospaced>
      )}
    </SettingsPage>
  );
}
