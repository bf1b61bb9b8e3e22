import { lengthOf, type Range } from '@askloom/sdk/contract';
import { Button, controlStyle, Field, Muted, Row, useField, useTranslate } from '@askloom/sdk/ui';
import { Eye, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { api, read } from '../../api/api';
import { Loaded } from '../errors/loaded';
import { PostBody } from '../posts/post-body';
import { Toolbar } from './toolbar';

const previewApi = api.injectEndpoints({
  endpoints: (build) => ({ preview: read(build, 'POST post/render', { quiet: true }) }),
});

const Source = styled.textarea`
  ${controlStyle}
  min-block-size: 15rem;
  max-block-size: 70vh;
  padding-block: var(--space-3);
  font-family: var(--font-mono);
  field-sizing: content;
  resize: vertical;
`;

const Sheet = styled.div`
  min-block-size: 15rem;
  padding: var(--space-4);
  border: 1px dashed var(--border-strong);
  border-radius: var(--radius);
`;

/** Rendered by the server, so it is exactly what will be saved. */
function Preview({ content }: { content: string }): ReactNode {
  const query = previewApi.usePreviewQuery({ content }, { refetchOnMountOrArgChange: true });
  return (
    <Sheet>
      <Loaded query={query} part>
        {(html) => <PostBody html={html} />}
      </Loaded>
    </Sheet>
  );
}

export function MarkdownField({ name, label, length }: { name: string; label: string; length: Range }): ReactNode {
  const t = useTranslate();
  const [previewing, setPreviewing] = useState(false);
  const field = useField<string>(name, (text) => {
    if (text.trim() === '') return t('kit.form.required');
    if (lengthOf(text) < length.min) return t('kit.form.too_short', { min: length.min });
    return lengthOf(text) > length.max ? t('kit.form.too_long', { max: length.max }) : undefined;
  });
  const Icon = previewing ? Pencil : Eye;

  return (
    <Field field={field} label={label}>
      {!previewing && <Toolbar areaId={field.control.id} onChange={field.setValue} />}
      <Source
        dir="auto"
        hidden={previewing}
        {...field.control}
        value={field.value}
        onChange={({ target }) => field.setValue(target.value)}
      />
      {previewing && <Preview content={field.value} />}
      <Row $spread>
        <Muted>{t('editor.help')}</Muted>
        <Button variant="plain" onClick={() => setPreviewing(!previewing)}>
          <Icon size={16} aria-hidden />
          {t(previewing ? 'editor.write' : 'editor.preview')}
        </Button>
      </Row>
    </Field>
  );
}
