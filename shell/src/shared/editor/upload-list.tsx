import { Button, Muted, useTranslate } from '@askloom/sdk/ui';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { Upload } from './use-uploads';

const Line = styled.div`
  display: flex;
  align-items: center;
  gap: var(--space-3);
  padding-block: 2px;
  padding-inline: var(--space-3) var(--space-1);
  border-block-start: 1px solid var(--border);
  font-size: 0.875rem;

  > :first-child {
    flex: 1;
    min-inline-size: 0;
  }
  > bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  > [role='alert'] {
    padding-block: var(--space-1);
    color: var(--danger);
  }
  progress {
    inline-size: 30%;
    accent-color: var(--link);
  }
  ${Muted} {
    inline-size: 4ch;
    text-align: end;
    white-space: nowrap;
  }
`;

export function UploadList({ uploads, onDismiss }: { uploads: Upload[]; onDismiss: () => void }): ReactNode {
  const t = useTranslate();
  return uploads.map(({ id, name, share, problem, dismiss }) => (
    <Line key={id}>
      {problem ? (
        <p role="alert">{t('editor.upload.failed', { name, problem })}</p>
      ) : (
        <>
          <bdi>{name}</bdi>
          <progress aria-label={t('editor.upload.running', { name })} value={share} />
          <Muted aria-hidden>{t('editor.upload.percent', { percent: Math.floor(share * 100) })}</Muted>
        </>
      )}
      <Button
        variant="plain"
        aria-label={problem ? t('editor.upload.dismiss', { name }) : t('editor.upload.cancel', { name })}
        onClick={() => {
          dismiss();
          onDismiss();
        }}
      >
        <X size={16} aria-hidden />
      </Button>
    </Line>
  ));
}
