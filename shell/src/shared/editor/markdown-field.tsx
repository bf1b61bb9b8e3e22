import { lengthOf, type Range } from '@askloom/sdk/contract';
import { Button, Field, Muted, Row, Stack, useField, useTranslate } from '@askloom/sdk/ui';
import { Eye, EyeOff } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useBoot } from '../../runtime/boot';
import { EditorBox } from './editor-box';
import { Preview } from './preview';
import { useUploads } from './use-uploads';

const PREVIEW_OFF_KEY = 'preview-off';

const Footer = styled(Row)`
  flex-wrap: nowrap;

  :where(button) {
    flex: none;
    color: var(--text-muted);
    font-size: var(--text-small);
  }
`;

interface MarkdownFieldProps {
  name: string;
  label: string;
  length: Range;
  help?: ReactNode;
  /** It may be left blank. */
  optional?: boolean;
}

export function MarkdownField({ name, label, length, help, optional = false }: MarkdownFieldProps): ReactNode {
  const t = useTranslate();
  const { storage } = useBoot();
  const [showsPreview, setShowsPreview] = useState(() => !storage.read<boolean>(PREVIEW_OFF_KEY));
  const { uploads, start } = useUploads();
  const isUploading = uploads.some(({ problem }) => !problem);

  const field = useField<string>(name, (text) => {
    if (isUploading) return t('editor.upload.wait');
    if (text.trim() === '') return optional ? undefined : t('kit.form.required');
    if (lengthOf(text) < length.min) return t('kit.form.too_short', { min: length.min });
    return lengthOf(text) > length.max ? t('kit.form.too_long', { max: length.max }) : undefined;
  });

  // The form checks a field again only when it is given a value.
  const checkAgain = useEffectEvent(() => field.setValue(field.value));
  const isErrorStale = !isUploading && field.error === t('editor.upload.wait');
  useEffect(() => {
    if (isErrorStale) checkAgain();
  }, [isErrorStale]);

  const togglePreview = (): void => {
    storage.write(PREVIEW_OFF_KEY, showsPreview || undefined);
    setShowsPreview(!showsPreview);
  };
  const Icon = showsPreview ? EyeOff : Eye;

  return (
    <Stack $gap={1}>
      <Field field={field} label={label} help={help}>
        <EditorBox field={field} label={label} optional={optional} uploads={uploads} start={start} />
      </Field>
      <Footer $spread>
        <Muted>{t('editor.help')}</Muted>
        <Button variant="plain" onClick={togglePreview}>
          <Icon size={16} aria-hidden />
          {showsPreview ? t('editor.preview.hide') : t('editor.preview.show')}
        </Button>
      </Footer>
      {showsPreview && field.value.trim() !== '' && <Preview content={field.value} />}
    </Stack>
  );
}
