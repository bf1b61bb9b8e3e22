import { useTranslate, type useField } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { useFindMentionables } from '../pickers/mentionables';
import type { Editor, EditorOptions } from './editor';

export type TextField = ReturnType<typeof useField<string>>;

interface Wiring extends Pick<EditorOptions, 'onShortcut' | 'onFiles'> {
  field: TextField;
  label: string;
  optional: boolean;
}

interface Mounted {
  /** Absent while it loads. */
  editor?: Editor;
  hasFailed: boolean;
  mountIn: (parent: HTMLElement | null) => void;
}

/** Loads CodeMirror, which an effect never does on the server, and keeps it in step with a form's field. */
export function useEditor({ field, label, optional, ...handlers }: Wiring): Mounted {
  const t = useTranslate();
  const findPeople = useFindMentionables();
  const [parent, mountIn] = useState<HTMLElement | null>(null);
  const [editor, setEditor] = useState<Editor>();
  const [hasFailed, setFailed] = useState(false);

  const latest = useEffectEvent((): EditorOptions => ({
    ...handlers,
    t,
    text: field.value,
    onChange: field.setValue,
    findPeople,
  }));
  useEffect(() => {
    if (!parent) return;
    let created: Editor | undefined;
    let isWanted = true;
    import(/* webpackChunkName: "editor" */ './codemirror/create-editor').then(
      ({ createEditor }) => {
        if (!isWanted) return;
        created = createEditor(parent, {
          text: latest().text,
          t: (...phrase) => latest().t(...phrase),
          onChange: (text) => latest().onChange(text),
          onShortcut: (tool) => latest().onShortcut(tool),
          onFiles: (files, position) => latest().onFiles(files, position),
          findPeople: (start) => latest().findPeople(start),
        });
        setEditor(created);
      },
      () => setFailed(true),
    );
    return () => {
      isWanted = false;
      created?.destroy();
    };
  }, [parent]);

  // A passive effect could run after the next keystroke, and take that back.
  useLayoutEffect(() => editor?.setText(field.value), [editor, field.value]);

  const { id, ref, 'aria-invalid': isInvalid, 'aria-describedby': noteId } = field.control;
  useLayoutEffect(() => {
    editor?.setAttributes({
      id,
      'aria-label': label,
      'aria-required': String(!optional),
      'aria-invalid': String(isInvalid),
      'aria-describedby': noteId,
    });
  }, [editor, id, label, optional, isInvalid, noteId]);

  // After every render, because a form that is reset forgets its elements.
  useEffect(() => {
    if (editor) ref(editor.element);
  });

  // A label passes its click on to native controls only.
  useEffect(() => {
    if (!editor) return;
    const caption = document.querySelector(`label[for="${id}"]`);
    caption?.addEventListener('click', editor.focus);
    return () => caption?.removeEventListener('click', editor.focus);
  }, [editor, id]);

  return { editor, hasFailed, mountIn };
}
