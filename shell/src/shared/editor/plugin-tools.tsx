import type { Reply } from '@askloom/sdk/contract';
import { Dialog } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { createPortal, flushSync } from 'react-dom';
import { api, read } from '../../runtime/api';
import { Slot } from '../../plugins/slot';
import type { Editor } from './editor';

export const toolsApi = api.injectEndpoints({
  endpoints: (build) => ({ tools: read(build, 'GET editor/tools', { tags: ['Viewer', 'Plugins'], quiet: true }) }),
});

export type PluginTool = Reply<'GET editor/tools'>[number];

export interface PluginTools {
  tools: PluginTool[];
  apply: (tool: PluginTool) => void;
  dialog: ReactNode;
}

/** The tools of editor plugins, with their shortcuts and their dialog. */
export function usePluginTools(editor: Editor | undefined): PluginTools {
  const { data: tools = [] } = toolsApi.useToolsQuery(undefined, { refetchOnMountOrArgChange: true });
  const [opened, setOpened] = useState<{ tool: PluginTool; selection: string }>();

  const apply = (tool: PluginTool): void => {
    if (!editor) return;
    const selection = editor.selection();
    if (tool.before === undefined && tool.after === undefined) setOpened({ tool, selection });
    else editor.replaceSelection(tool.before ?? '', selection, tool.after);
  };
  const insert = (text: string): void => {
    // Nothing behind an open dialog can take the focus.
    flushSync(() => setOpened(undefined));
    editor?.replaceSelection(text);
  };

  // By `key`, so that AltGr, which reads as Ctrl and Alt, still types its own characters.
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = event.metaKey ? event.code.slice(-1).toLowerCase() : event.key;
    const tool = event.altKey && (event.ctrlKey || event.metaKey) && tools.find(({ shortcut }) => shortcut === key);
    if (!tool) return;
    event.preventDefault();
    apply(tool);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    editor?.element.addEventListener('keydown', listener, { capture: true });
    return () => editor?.element.removeEventListener('keydown', listener, { capture: true });
  }, [editor]);

  // Outside the post's form, so that the plugin can have a form of its own.
  const dialog =
    opened &&
    createPortal(
      <Dialog title={opened.tool.label} onClose={() => setOpened(undefined)}>
        <Slot
          name="editor-dialog"
          essential
          only={(remote) => remote.slug_name === opened.tool.slug_name}
          props={{ tool: opened.tool.name, selection: opened.selection, insert }}
        />
      </Dialog>,
      document.body,
    );
  return { tools, apply, dialog };
}
