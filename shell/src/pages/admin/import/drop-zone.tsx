import { Button, Stack, useTranslate } from '@askloom/sdk/ui';
import { FileUp } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { styled } from 'styled-components';

const Zone = styled(Stack)`
  align-items: center;
  padding: var(--space-5) var(--space-4);
  border: 2px dashed var(--border-strong);
  border-radius: var(--radius-large);
  text-align: center;

  > svg {
    color: var(--text-muted);
  }
  &[data-over='true'] {
    border-color: var(--link);
    background: var(--primary-soft);
  }
`;

export function DropZone({
  text,
  busy,
  onFile,
}: {
  text: string;
  busy?: boolean;
  onFile: (file: File) => void;
}): ReactNode {
  const t = useTranslate();
  const input = useRef<HTMLInputElement>(null);
  const [isOver, setIsOver] = useState(false);
  const take = (files: FileList | null): void => void (files?.[0] && onFile(files[0]));
  return (
    <Zone
      $gap={3}
      data-over={isOver}
      onDragOver={(event) => {
        event.preventDefault();
        setIsOver(true);
      }}
      onDragLeave={() => setIsOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setIsOver(false);
        take(event.dataTransfer.files);
      }}
    >
      <FileUp size={28} aria-hidden />
      <p>{text}</p>
      <Button variant="primary" busy={busy} onClick={() => input.current?.click()}>
        {t('admin.import.choose')}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          take(target.files);
          // So that the same file can be chosen again.
          target.value = '';
        }}
      />
    </Zone>
  );
}
