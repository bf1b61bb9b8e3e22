import { Button, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { styled } from 'styled-components';
import type { PluginTools } from './plugin-tools';
import { spellKeys, TOOLS, type ToolName } from './tools';

const Bar = styled.div`
  display: flex;
  flex-wrap: wrap;
  padding: var(--space-1);
  border-block-end: 1px solid var(--border);
  border-start-start-radius: inherit;
  border-start-end-radius: inherit;
  background: var(--surface-sunken);

  :where(button) {
    max-inline-size: 100%;
    outline-offset: -2px;
    font-size: 0.875rem;
  }
  button > span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  /* A symbol is an icon, and not text by which the button could be named. */
  [data-symbol]::before {
    content: attr(data-symbol);
    direction: ltr;
    unicode-bidi: isolate;
  }
  @media (min-width: 600px) {
    [data-starts-group] {
      margin-inline-start: var(--space-3);
    }
  }
  @media (pointer: coarse) {
    button {
      min-inline-size: 40px;
      min-block-size: 40px;
    }
  }
`;

interface Item {
  key: string;
  label: string;
  face: ReactNode;
  keys?: string;
  startsGroup?: boolean;
  run: () => void;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const index = buttons.findIndex((button) => button === event.target);
  const step = getComputedStyle(event.currentTarget).direction === 'rtl' ? -1 : 1;
  const next = { ArrowRight: index + step, ArrowLeft: index - step, Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  buttons.at(next % buttons.length)?.focus();
}

interface ToolbarProps {
  /** The id of the text that it acts on. */
  controls: string;
  disabled: boolean;
  plugins: PluginTools;
  onTool: (name: ToolName) => void;
}

/** One stop for Tab. The arrow keys move within it. */
export function Toolbar({ controls, disabled, plugins, onTool }: ToolbarProps): ReactNode {
  const t = useTranslate();
  const mayAttach = useSiteInfo().site_write.authorized_attachment_extensions.length > 0;
  const [lastFocused, setLastFocused] = useState(0);

  const items: Item[] = [
    ...TOOLS.filter(({ name }) => name !== 'attachment' || mayAttach).map(({ name, icon: Icon, ...tool }) => ({
      ...tool,
      key: name,
      label: t(`editor.tool.${name}`),
      face: <Icon size={18} aria-hidden />,
      run: () => onTool(name),
    })),
    ...plugins.tools.map((tool) => ({
      key: `${tool.slug_name} ${tool.name}`,
      label: tool.label,
      face: tool.symbol ? <span data-symbol={tool.symbol} /> : <span>{tool.label}</span>,
      keys: tool.shortcut && `Mod-Alt-${tool.shortcut}`,
      run: () => plugins.apply(tool),
    })),
  ];

  return (
    <Bar
      role="toolbar"
      aria-label={t('editor.tools')}
      aria-controls={controls}
      onKeyDown={moveFocus}
      // The text keeps the focus, and a phone its keyboard.
      onMouseDown={(event) => event.preventDefault()}
    >
      {items.map(({ key, label, face, keys, startsGroup, run }, index) => (
        <Button
          key={key}
          variant="plain"
          disabled={disabled}
          tabIndex={index === Math.min(lastFocused, items.length - 1) ? 0 : -1}
          title={keys ? `${label} (${spellKeys(keys)})` : label}
          aria-label={label}
          aria-keyshortcuts={keys && spellKeys(keys, 'aria')}
          data-starts-group={startsGroup}
          onFocus={() => setLastFocused(index)}
          onClick={run}
        >
          {face}
        </Button>
      ))}
    </Bar>
  );
}
