import { useId, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react';
import { css, styled } from 'styled-components';

const List = styled.ul`
  position: absolute;
  z-index: 15;
  inset-block-start: calc(100% + var(--space-1));
  inset-inline: 0;
  max-block-size: 22rem;
  margin: 0;
  padding: var(--space-1);
  overflow-y: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  list-style: none;

  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 6px var(--space-3);
    border-radius: var(--radius);
    cursor: pointer;
  }
  li:is(:hover, [aria-selected='true']) {
    background: var(--primary-soft);
  }
`;

/** For the element that holds a list, where it would otherwise cover a form's buttons. */
export const opensUpward = css`
  ${List} {
    inset-block: auto calc(100% + var(--space-1));
    max-block-size: min(12rem, 30dvh);
  }
`;

export interface Suggestion {
  key: string;
  content: ReactNode;
  onPick: () => void;
}

interface Suggestions {
  /** For the text box. */
  control: ComponentProps<'input'>;
  /** Goes beside the box, in an element that is positioned. */
  list: ReactNode;
  /** Returns whether the key was one that moves through the list or picks from it. */
  handleKey: (event: KeyboardEvent) => boolean;
}

/** A list under a text box, which keeps the focus. What is marked stays marked when the list changes. */
export function useSuggestions(label: string, options: Suggestion[]): Suggestions {
  const id = useId();
  const [activeKey, setActiveKey] = useState<string>();
  const active = options.findIndex(({ key }) => key === activeKey);
  const pick = ({ onPick }: Suggestion): void => {
    setActiveKey(undefined);
    onPick();
  };

  const handleKey = (event: KeyboardEvent): boolean => {
    if (event.nativeEvent.isComposing || options.length === 0) return false;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const marked = options[active];
    if (step) {
      const next = (Math.max(active, step < 0 ? 0 : -1) + step + options.length) % options.length;
      setActiveKey(options[next]?.key);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Enter' && marked) pick(marked);
    else return false;
    event.preventDefault();
    return true;
  };

  return {
    handleKey,
    control: {
      role: 'combobox',
      autoComplete: 'off',
      'aria-autocomplete': 'list',
      'aria-expanded': options.length > 0,
      'aria-controls': id,
      'aria-activedescendant': active < 0 ? undefined : `${id}-${active}`,
      onInput: () => setActiveKey(undefined),
    },
    list: (
      <List
        id={id}
        role="listbox"
        aria-label={label}
        hidden={options.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option, index) => (
          <li
            key={option.key}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => pick(option)}
          >
            {option.content}
          </li>
        ))}
      </List>
    ),
  };
}
