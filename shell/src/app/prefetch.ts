import type { Envelope } from '@askloom/sdk/contract';
import { type LoaderFunction, type LoaderFunctionArgs, matchRoutes } from 'react-router-dom';
import { api } from '../runtime/api';
import type { Transport } from '../runtime/transport';
import { createRoutes } from './routes';
import { type AppServices, type AppStore, createStore } from '../runtime/store';

/** A pointer that rests this long on a link is likely to follow it. */
const HOVER_MS = 80;
const FRESH_MS = 5000;
/** Reading ahead is no view, so this is sent again when its reply is used. */
const COUNTS_A_VIEW = 'GET question/info';

/**
 * Answers calls from what has been read ahead: by the server, for the page that it rendered, and while the pointer is
 * on a link. A link's replies are handed over once, to its page's own loader.
 */
export class Prefetcher {
  private readonly ahead = new Map<string, { reply: Promise<Envelope>; at: number }>();
  /** By call and input. */
  readonly cameWithPage = new Map<string, Envelope>();

  constructor(
    private readonly send: Transport,
    private readonly basePath: string,
  ) {}

  readonly transport: Transport = async (name, input, sender) => {
    const given = this.cameWithPage.get(JSON.stringify([name, input]));
    if (given) return given;
    if (!name.startsWith('GET ')) {
      // What was read before a write, or during it, may not show it.
      this.cameWithPage.clear();
      return this.send(name, input, sender).finally(() => this.ahead.clear());
    }
    const key = JSON.stringify([name, input, sender]);
    const early = this.ahead.get(key);
    this.ahead.delete(key);
    const reply = early && Date.now() - early.at < FRESH_MS ? await early.reply : undefined;
    if (reply?.code !== 200) return this.send(name, input, sender);
    if (name === COUNTS_A_VIEW) void this.send(name, input, sender);
    return reply;
  };

  watch(store: AppStore, services: AppServices): void {
    let timer: number | undefined;
    let hovered: HTMLAnchorElement | null = null;
    document.addEventListener('pointerdown', () => clearTimeout(timer));
    document.addEventListener('pointermove', ({ target, pointerType }) => {
      const link = pointerType === 'mouse' && target instanceof Element ? target.closest('a') : null;
      if (link === hovered) return;
      hovered = link;
      clearTimeout(timer);
      const isElsewhere =
        link?.origin === location.origin && link.pathname + link.search !== location.pathname + location.search;
      if (isElsewhere)
        timer = window.setTimeout(() => void this.load(link.href, store, services).catch(() => undefined), HOVER_MS);
    });
  }

  /** The loaders run against a store of their own, so nothing on the screen changes. */
  private async load(href: string, store: AppStore, { i18n, storage }: AppServices): Promise<void> {
    for (const [key, { at }] of this.ahead) if (Date.now() - at >= FRESH_MS) this.ahead.delete(key);
    const transport: Transport = (name, input, { language }) => {
      const sender = { token: store.getState().session.token, language };
      const key = JSON.stringify([name, input, sender]);
      const early = this.ahead.get(key) ?? {
        reply: this.send(name, input, { ...sender, isPrefetch: true }),
        at: Date.now(),
      };
      this.ahead.set(key, early);
      return early.reply;
    };
    const scratch = createStore({ transport, i18n, storage });
    for (const { route, params } of matchRoutes(
      createRoutes(store, scratch),
      new URL(href).pathname,
      this.basePath || '/',
    ) ?? []) {
      const { loader } = typeof route.lazy === 'function' ? await route.lazy() : route;
      await (loader as LoaderFunction | undefined)?.({ params, request: new Request(href) } as LoaderFunctionArgs);
    }
    scratch.dispatch(api.util.resetApiState());
  }
}
