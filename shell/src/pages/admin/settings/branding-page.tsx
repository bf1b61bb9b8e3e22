import { Alert, Button, Field, fieldErrorsOf, isFailure, Row, useField, useTranslate } from '@askloom/sdk/ui';
import { useRef, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { adminApi } from '../admin-api';
import { SettingsPage, useFieldTexts } from './settings-page';

const IMAGES = ['logo', 'mobile_logo', 'square_icon', 'favicon'];

const Preview = styled.img`
  max-inline-size: 240px;
  block-size: 56px;
  padding: var(--space-2);
  border-radius: var(--radius);
  background: var(--bar);
  object-fit: contain;
`;

function ImageField({ name, label, help }: Record<'name' | 'label' | 'help', string>): ReactNode {
  const t = useTranslate();
  const field = useField<string>(name);
  const picker = useRef<HTMLInputElement>(null);
  const [upload, { isLoading, error }] = adminApi.useUploadBrandingMutation();

  const send = async (file: File): Promise<void> => {
    const form = { source: 'branding' as const, file };
    const { data: address } = await upload(form);
    if (address) field.setValue(address);
  };

  return (
    <Field field={field} label={label} help={help}>
      <Row data-image={name}>
        {field.value && <Preview src={field.value} alt="" />}
        <Button
          id={field.control.id}
          aria-label={`${t('admin.branding.upload')}: ${label}`}
          busy={isLoading}
          onClick={() => picker.current?.click()}
        >
          {t('admin.branding.upload')}
        </Button>
        {field.value && (
          <Button
            variant="plain"
            aria-label={`${t('admin.branding.remove')}: ${label}`}
            onClick={() => field.setValue('')}
          >
            {t('admin.branding.remove')}
          </Button>
        )}
        <input
          ref={picker}
          type="file"
          accept="image/jpeg,image/png,.ico"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) void send(target.files[0]);
            target.value = '';
          }}
        />
      </Row>
      {isFailure(error) && <Alert tone="danger">{fieldErrorsOf(error)[0]?.error_msg ?? error.msg}</Alert>}
    </Field>
  );
}

export function BrandingPage(): ReactNode {
  const field = useFieldTexts('branding');
  return (
    <SettingsPage
      title={useTranslate()('admin.branding.title')}
      path="admin/siteinfo/branding"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {() => IMAGES.map((name) => <ImageField key={name} {...field(name)} />)}
    </SettingsPage>
  );
}
