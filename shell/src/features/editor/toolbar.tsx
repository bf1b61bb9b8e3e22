import type { Reply } from '@askloom/sdk/contract';
import { Button, Dialog, Row, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { createPortal, flushSync } from 'react-dom';
import { api, read } from '../../api/api';
import { Slot } from '../../plugins/slot';

const toolsApi = api.injectEndpoints({
  endpoints: (build) => ({ tools: read(build, 'GET editor/tools', { tags: ['Viewer', 'Plugins'], quiet: true }) }),
});

type Tool = Reply<'GET editor/tools'>[number];

/** The tools of editor plugins, for the text area with this id. */
export function Toolbar({ areaId, onChange }: { areaId: string; onChange: (text: string) => void }): ReactNode {
  const t = useTranslate();
  const { data: tools = [] } = toolsApi.useToolsQuery(undefined, { refetchOnMountOrArgChange: true });
  const [opened, setOpened] = useState<{ tool: Tool; selection: string }>();

  const areaOf = (): HTMLTextAreaElement => document.getElementById(areaId) as HTMLTextAreaElement;
  const replaceSelection = (before: string, inside = '', after = ''): void => {
    const area = areaOf();
    const { value, selectionStart: start, selectionEnd: end } = area;
    flushSync(() => {
      setOpened(undefined);
      onChange(value.slice(0, start) + before + inside + after + value.slice(end));
    });
    area.focus();
    area.setSelectionRange(start + before.length, start + before.length + inside.length);
  };
  const apply = (tool: Tool): void => {
    const { value, selectionStart, selectionEnd } = areaOf();
    const selection = value.slice(selectionStart, selectionEnd);
    if (tool.before === undefined && tool.after === undefined) setOpened({ tool, selection });
    else replaceSelection(tool.before ?? '', selection, tool.after);
  };

  // By `key`, so that AltGr, which reads as Ctrl and Alt, still types its own characters.
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = event.metaKey ? event.code.slice(-1).toLowerCase() : event.key;
    const tool =
      event.altKey &&
      (event.ctrlKey || event.metaKey) &&
      event.target === areaOf() &&
      tools.find(({ shortcut }) => shortcut === key);
    if (!tool) return;
    event.preventDefault();
    apply(tool);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  if (tools.length === 0) return null;
  return (
    <Row role="group" aria-label={t('editor.tools')} $gap={1}>
      {tools.map((tool) => (
        <Button
          key={`${tool.slug_name} ${tool.name}`}
          aria-keyshortcuts={tool.shortcut && `Control+Alt+${tool.shortcut}`}
          onClick={() => apply(tool)}
        >
          {tool.label}
        </Button>
      ))}
      {opened &&
        // Outside the post's form, so that the plugin can have a form of its own.
        createPortal(
          <Dialog title={opened.tool.label} onClose={() => setOpened(undefined)}>
            <Slot
              name="editor-dialog"
              essential
              only={opened.tool.slug_name}
              props={{ tool: opened.tool.name, selection: opened.selection, insert: (text) => replaceSelection(text) }}
            />
          </Dialog>,
          document.body,
        )}
    </Row>
  );
}
