import { useRef, useState, type FocusEvent, type KeyboardEvent, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Button } from './button';

export interface MenuItem {
  label: string;
  onSelect: () => void;
  destructive?: boolean;
}

const Anchor = styled.div`
  position: relative;
  display: flex;
  inline-size: fit-content;
`;

const List = styled.div`
  position: absolute;
  z-index: 20;
  inset-block-start: calc(100% + var(--space-1));
  inset-inline-end: 0;
  min-inline-size: 190px;
  padding: var(--space-1);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  color: var(--text);

  :where(button) {
    justify-content: start;
    font-weight: 400;
    outline-color: var(--link);
    outline-offset: -2px;
  }
  :where([data-destructive='true']) {
    color: var(--danger);
  }
`;

interface MenuProps {
  label: string;
  items: MenuItem[];
  /** One of its actions is running, and no other can be chosen. */
  busy?: boolean;
  children: ReactNode;
}

/** A button that opens a list of actions. `children` is what the button shows, and `label` what it is called. */
export function Menu({ label, items, busy, children }: MenuProps): ReactNode {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);

  const close = (): void => {
    opener.current?.focus();
    setOpen(false);
  };
  const onBlur = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (!currentTarget.contains(relatedTarget)) setOpen(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !open) return;
    event.preventDefault();
    const buttons = Array.from(event.currentTarget.querySelectorAll<HTMLElement>('[role=menuitem]'));
    buttons.at((buttons.indexOf(event.target as HTMLElement) + step) % buttons.length)?.focus();
  };

  // Safari gives a clicked button no focus, which would read as leaving the menu.
  return (
    <Anchor onBlur={onBlur} onKeyDown={onKeyDown} onMouseDown={(event) => event.preventDefault()}>
      <Button
        ref={opener}
        variant="plain"
        aria-label={label}
        busy={busy}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {!busy && children}
      </Button>
      {open && (
        <List data-part="menu" role="menu" aria-label={label}>
          {items.map((item, index) => (
            <Button
              key={index}
              data-part="menu-item"
              role="menuitem"
              variant="plain"
              wide
              autoFocus={index === 0}
              data-destructive={item.destructive}
              onClick={() => {
                close();
                item.onSelect();
              }}
            >
              {item.label}
            </Button>
          ))}
        </List>
      )}
    </Anchor>
  );
}
