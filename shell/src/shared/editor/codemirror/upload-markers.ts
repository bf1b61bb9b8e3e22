// The places of running uploads. They are drawn, and not written, so that no draft or failure keeps a trace of them.
import { isolateHistory } from '@codemirror/commands';
import { EditorSelection, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, WidgetType } from '@codemirror/view';
import type { UploadMarker } from '../editor';

interface Marker {
  id: symbol;
  position: number;
}

class Spinner extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { className: 'cm-spot', ariaHidden: 'true' });
  }
}

const SPINNER = Decoration.widget({ widget: new Spinner(), side: -1 });

const added = StateEffect.define<Marker>();
const removed = StateEffect.define<symbol>();

export const uploadMarkers = StateField.define<Marker[]>({
  create: () => [],
  update(markers, { changes, effects }) {
    const gone = markers.findIndex(({ id }) => effects.some((effect) => effect.is(removed) && effect.value === id));
    // Typing goes after a place. A file goes before those given after it, whichever of them arrives first.
    const moved = markers.map(({ id, position }, index) => ({
      id,
      position: changes.mapPos(position, gone >= 0 && index > gone ? 1 : -1),
    }));
    return [
      ...moved.filter((_, index) => index !== gone),
      ...effects.flatMap((effect) => (effect.is(added) ? effect.value : [])),
    ];
  },
  provide: (field) =>
    EditorView.decorations.from(field, (markers) =>
      Decoration.set(
        markers.map(({ position }) => SPINNER.range(position)),
        true,
      ),
    ),
});

export function reserve(view: EditorView, position: number): UploadMarker {
  const id = Symbol();
  view.dispatch({ effects: added.of({ id, position }) });

  return {
    release: () => view.dispatch({ effects: removed.of(id) }),
    fill(text) {
      const { state } = view;
      const from = state.field(uploadMarkers).find((marker) => marker.id === id)?.position;
      if (from === undefined) return;
      const gap = (start: number): string => (state.sliceDoc(start, start + 1).trim() === '' ? '' : ' ');
      const changes = state.changes({ from, insert: (from > 0 ? gap(from - 1) : '') + text + gap(from) });
      const { main } = state.selection;
      view.dispatch({
        changes,
        selection: main.empty ? EditorSelection.cursor(changes.mapPos(main.head, 1)) : undefined,
        effects: removed.of(id),
        annotations: isolateHistory.of('full'),
      });
    },
  };
}
