import { controlStyle, useSiteInfo } from '@askloom/sdk/ui';
import { useRef, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { IMAGE_TYPES } from './file-rules';
import { HelpDialog } from './help-dialog';
import { usePluginTools } from './plugin-tools';
import type { Source } from './send-file';
import { Toolbar } from './toolbar';
import type { ToolName } from './tools';
import { UploadList } from './upload-list';
import { useEditor, type TextField } from './use-editor';
import type { Uploads } from './use-uploads';

const HEIGHT = '13rem';

const Frame = styled.div`
  --editor-height: ${HEIGHT};
  min-inline-size: 0;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface);

  &:has(.cm-focused) {
    outline: 2px solid var(--link);
    outline-offset: -1px;
  }
  &:where(:has([aria-invalid='true'])) {
    border-color: var(--danger);
  }
`;

/** Until the editor has come it shows the text as the editor will, so that nothing moves then. */
const Mount = styled.div`
  min-block-size: ${HEIGHT};

  &:empty::before {
    content: attr(data-text);
    display: block;
    max-block-size: 70vh;
    padding: var(--space-3);
    overflow: hidden;
    font: 1rem / 1.5 var(--font-mono);
    white-space: break-spaces;
  }
`;

const PlainText = styled.textarea`
  ${controlStyle}
  min-block-size: ${HEIGHT};
  font-family: var(--font-mono);
  resize: vertical;
`;

interface EditorBoxProps extends Uploads {
  field: TextField;
  label: string;
  optional: boolean;
}

/** The toolbar, the text and its uploads. */
export function EditorBox({ uploads, start, ...wiring }: EditorBoxProps): ReactNode {
  const { field } = wiring;
  const extensions = useSiteInfo().site_write.authorized_attachment_extensions;
  const imagePicker = useRef<HTMLInputElement>(null);
  const attachmentPicker = useRef<HTMLInputElement>(null);
  const [showsHelp, setShowsHelp] = useState(false);

  const { editor, hasFailed, mountIn } = useEditor({ ...wiring, onShortcut: runTool, onFiles: upload });
  const plugins = usePluginTools(editor);

  function runTool(name: ToolName): void {
    if (name === 'help') setShowsHelp(true);
    else if (name === 'image') imagePicker.current?.click();
    else if (name === 'attachment') attachmentPicker.current?.click();
    else editor?.format(name);
  }
  function upload(files: File[], position?: number, source?: Source): void {
    if (!editor) return;
    for (const file of files) void start(file, editor.reserve(position), source);
    editor.focus();
  }
  const takePicked = (picker: HTMLInputElement, source?: Source): void => {
    upload([...(picker.files ?? [])], undefined, source);
    // Otherwise the same file could not be picked again.
    picker.value = '';
  };

  // A member whose connection lost the editor's script can still write and post.
  if (hasFailed) {
    return (
      <PlainText
        dir="auto"
        {...field.control}
        value={field.value}
        onChange={({ target }) => field.setValue(target.value)}
      />
    );
  }
  return (
    <Frame data-part="editor">
      <Toolbar controls={field.control.id} disabled={!editor} plugins={plugins} onTool={runTool} />
      <Mount ref={mountIn} data-text={editor ? undefined : field.value} />
      <UploadList uploads={uploads} onDismiss={() => editor?.focus()} />
      <input
        ref={imagePicker}
        type="file"
        hidden
        multiple
        accept={IMAGE_TYPES.join()}
        onChange={({ target }) => takePicked(target)}
      />
      <input
        ref={attachmentPicker}
        type="file"
        hidden
        multiple
        accept={extensions.map((extension) => `.${extension}`).join()}
        onChange={({ target }) => takePicked(target, 'post_attachment')}
      />
      {plugins.dialog}
      {showsHelp && <HelpDialog pluginTools={plugins.tools} onClose={() => setShowsHelp(false)} />}
    </Frame>
  );
}
