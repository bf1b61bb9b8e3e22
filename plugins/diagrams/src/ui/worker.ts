// Mermaid runs here, where it holds up no typing, and where the page can end it if it takes too long.
import type * as MermaidModule from 'mermaid';
import type { Order, Outcome, Problem, WorkerMessage } from './messages';
import { textOf } from './svg-text';

/** Its own minified files, which load each type of diagram when that is first drawn. */
const MERMAID = 'static/mermaid/dist/mermaid.esm.min.mjs';

const LIMITS = { maxSourceLength: 20_000, maxNodes: 500, maxEdges: 500, maxOutputLength: 1_000_000 };
const LONGEST_SIDE = 30_000;
const LONGEST_DETAIL = 300;

/** A diagram cannot set these, since colours chosen for one scheme may be unreadable in the other. */
const FIXED_OPTIONS = ['theme', 'themeVariables', 'themeCSS', 'darkMode'];

const send = (message: WorkerMessage): void => postMessage(message);

function problemOf(error: unknown, isLoaded: boolean): Problem {
  const { code, line = 1, shortMessage = String(error) } = error as Partial<MermaidModule.MermaidError>;
  if (code === 'LIMIT') return { problem: 'too_large' };
  if (code === 'UNSUPPORTED_DIAGRAM') return { problem: 'unknown_type' };
  if (!isLoaded && code !== 'SYNTAX' && code !== 'SEMANTIC') return { problem: 'unavailable' };
  return { problem: 'invalid', line, detail: shortMessage.slice(0, LONGEST_DETAIL) };
}

async function draw({ source, isDark }: Order): Promise<Outcome> {
  let isLoaded = false;
  try {
    const address = new URL(MERMAID, location.href).href;
    const mermaid = (await import(/* webpackIgnore: true */ address)) as typeof MermaidModule;
    mermaid.initialize({
      theme: isDark ? 'redux-dark-color' : 'redux-color',
      secure: FIXED_OPTIONS,
      limits: LIMITS,
    });
    await mermaid.prepare(source);
    isLoaded = true;
    send('loaded');

    const { svg, width, height } = mermaid.renderSync(source);
    if (Math.max(width, height) > LONGEST_SIDE) return { problem: 'too_large' };
    // As an image, an SVG runs no script, follows no link and fetches nothing.
    return { url: `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`, width, height, text: textOf(svg) };
  } catch (error) {
    return problemOf(error, isLoaded);
  }
}

addEventListener('message', ({ data }: MessageEvent<Order>) => void draw(data).then(send));
