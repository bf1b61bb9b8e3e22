import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Button } from './button';
import { useEnvironment } from './environment';

const Frame = styled.dialog`
  inline-size: min(500px, 100vw - var(--space-5));
  padding: var(--space-5);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  color: var(--text);

  &::backdrop {
    background: #0b0d12a0;
  }
  > h2 {
    margin-block-end: var(--space-4);
    padding-inline-end: var(--space-6);
  }
  > button:last-child {
    position: absolute;
    inset-block-start: var(--space-4);
    inset-inline-end: var(--space-4);
  }
`;

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
  className?: string;
}

/** The second half of a double click that closed a dialog would land on whatever was under it. */
function dropRepeat(click: MouseEvent): void {
  if (click.detail < 2) return;
  click.preventDefault();
  click.stopPropagation();
}

/** A modal dialog, open for as long as it is rendered. The browser traps the focus in it, and returns it after. */
export function Dialog({ title, onClose, children, className }: DialogProps): ReactNode {
  const { t } = useEnvironment();
  const frame = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = frame.current;
    dialog?.showModal();
    return () => {
      dialog?.close();
      addEventListener('click', dropRepeat, { capture: true, once: true });
    };
  }, []);

  // The close button comes last, so that the focus starts on the content.
  return (
    <Frame data-part="dialog" ref={frame} className={className} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <Button variant="plain" aria-label={t('kit.close')} onClick={onClose}>
        <X size={18} aria-hidden />
      </Button>
    </Frame>
  );
}
