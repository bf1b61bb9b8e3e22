import type { Extension } from '@codemirror/state';
import { dropCursor, EditorView } from '@codemirror/view';
import type { EditorOptions } from '../editor';

/**
 * Word processors and spreadsheets add a picture of the text that was copied, and there the text is what is meant.
 * File managers add the names of the files that were copied, and there the files are.
 */
function filesMeant(data: DataTransfer | null): File[] {
  const files = [...(data?.files ?? [])];
  const lines = (data?.getData('text/plain') ?? '').split(/[\r\n]+/).filter((line) => line.trim() !== '');
  const namesFile = (line: string): boolean =>
    line.startsWith('file://') || files.some(({ name }) => line.split(/[\\/]/).at(-1) === name);
  return lines.every(namesFile) ? files : [];
}

export function incomingFiles(onFiles: EditorOptions['onFiles']): Extension {
  const take = (files: File[], position?: number): boolean => {
    if (files.length > 0) onFiles(files, position);
    return files.length > 0;
  };
  return [
    dropCursor(),
    EditorView.domEventHandlers({
      paste: ({ clipboardData }) => take(filesMeant(clipboardData)),
      drop: ({ dataTransfer, clientX: x, clientY: y }, view) =>
        take([...(dataTransfer?.files ?? [])], view.posAtCoords({ x, y }, false)),
    }),
  ];
}
