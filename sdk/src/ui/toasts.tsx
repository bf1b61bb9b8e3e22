import { X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Alert, type Tone } from './alert';
import { useEnvironment } from './environment';
import { Link } from './link';

const SHOWN_MS = 5000;

export interface Toast {
  message: string;
  tone: Tone;
  link?: { to: string; label: string };
}

const Tray = styled.div`
  inset: auto 0 var(--space-5);
  inline-size: min(460px, 100vw - var(--space-5));
  padding: 0;
  overflow: visible;
  border: 0;
  border-radius: var(--radius);
  background: none;
  box-shadow: var(--shadow);
  color: inherit;

  button {
    float: inline-end;
    display: flex;
    padding: var(--space-1);
    border: 0;
    background: none;
    cursor: pointer;
  }
`;

/** Goes by itself, unless it has a link or the pointer rests on it. */
export function ToastView({ toast, onDone }: { toast: Toast; onDone: () => void }): ReactNode {
  const { t } = useEnvironment();
  const tray = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState(false);

  useEffect(() => {
    // As a popover it shows above an open dialog too.
    tray.current?.togglePopover(true);
    if (held || toast.link) return;
    const timer = setTimeout(onDone, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast, held, onDone]);

  return (
    <Tray ref={tray} popover="manual" onPointerMove={() => setHeld(true)} onPointerLeave={() => setHeld(false)}>
      <Alert tone={toast.tone}>
        <button type="button" aria-label={t('kit.close')} onClick={onDone}>
          <X size={16} aria-hidden />
        </button>
        {toast.message}{' '}
        {toast.link && (
          <Link to={toast.link.to} onClick={onDone}>
            {toast.link.label}
          </Link>
        )}
      </Alert>
    </Tray>
  );
}
