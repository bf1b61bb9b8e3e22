import type { Translate } from '@askloom/sdk/ui';
import manifest from '../../plugin.json';
import { draw, hasProblem, recall } from './draw';
import { Figure, imageOf } from './figure';
import type { Order, Outcome } from './messages';

const MOST_DIAGRAMS = 20;
const TOO_MANY: Outcome = { problem: 'too_many' };

/** Half-typed lines are mistakes, so a diagram gives way to one only after a pause. */
const MISTAKE_DELAY_MS = 1000;

/** A preview keeps its element while its HTML is replaced. Its figures show what they had until the new is drawn. */
const figuresByPost = new WeakMap<HTMLElement, Figure[]>();

interface Place {
  figure: Figure;
  order: Order;
}

async function drawInTurn(places: Place[], t: Translate, signal: AbortSignal): Promise<void> {
  let hasHadEnough = false;
  for (const [index, { figure, order }] of places.entries()) {
    const outcome: Outcome | undefined = hasHadEnough || index >= MOST_DIAGRAMS ? TOO_MANY : await draw(order, signal);
    if (!outcome) return;
    // One post must not keep the worker from the others.
    hasHadEnough ||= hasProblem(outcome, 'too_slow');

    const image = 'url' in outcome ? imageOf(outcome) : undefined;
    await image?.decode().catch(() => undefined);
    const show = (): void => void (signal.aborted || figure.show(outcome, t, image));
    if (figure.isDrawn && !image) setTimeout(show, MISTAKE_DELAY_MS);
    else show();
  }
}

/** Puts a figure above each block of Mermaid. Each shows what it had, unless its block's diagram is at hand. */
function placeFigures(post: HTMLElement, isDark: boolean, t: Translate): Place[] {
  const earlier = figuresByPost.get(post) ?? [];
  const codes = [...post.querySelectorAll(manifest.post_selector)].slice(0, MOST_DIAGRAMS + 1);
  const places = codes.map((code, index): Place => {
    const figure = earlier[index] ?? new Figure();
    const order = { source: code.textContent.trimEnd(), isDark };
    const known = index < MOST_DIAGRAMS ? recall(order) : undefined;
    figure.attach(code.parentElement as HTMLElement);
    if (known && 'url' in known) figure.show(known, t);
    return { figure, order };
  });
  const figures = places.map(({ figure }) => figure);
  figuresByPost.set(post, figures);
  return places;
}

/** Returns how to stop drawing. */
export function showDiagrams(post: HTMLElement, isDark: boolean, t: Translate): () => void {
  const stop = new AbortController();
  void drawInTurn(placeFigures(post, isDark, t), t, stop.signal);
  return () => {
    stop.abort();
    // When a preview's HTML is replaced, the slot comes back a few frames later. Those must not show the source.
    queueMicrotask(() => {
      if (post.isConnected && !post.querySelector('.diagram')) placeFigures(post, isDark, t);
    });
  };
}
