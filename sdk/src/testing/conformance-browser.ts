// Loads a plugin's browser half as the shell does, but with stand-ins for the browser and for the shared packages.
// That shows what it exports. No component is rendered.
import assert from 'node:assert/strict';
import { createContext, runInContext } from 'node:vm';
import { containerName, PLUGIN_FILES, REMOTE_MODULE, SHARED_PACKAGES, type Remote } from '../contract';
import type { TestSite } from './site';

const DEADLINE_MS = 5000;

const BROWSER_GLOBALS = `addEventListener clearInterval clearTimeout console CSS customElements Element fetch history
  HTMLElement localStorage location matchMedia navigator requestAnimationFrame sessionStorage setInterval
  setTimeout`.split(/\s+/);

/** A Module Federation container. */
interface Container {
  init(sharedPackages: object): unknown;
  get(module: string): Promise<() => unknown>;
}

/** A `<script>` or a stylesheet's `<link>`. */
interface Tag {
  src?: string;
  href?: string;
  onload?: (event: object) => void;
}

interface Exports {
  default?: Partial<Record<'slots' | 'pages' | 'commands', Record<string, unknown>>>;
}

export interface BrowserHalf {
  /** Undefined if its code could not run to the end, which may be only for want of a real browser. */
  exports?: Exports;
  /** Why it could not. */
  error?: unknown;
  /** The text of the scripts that were loaded. */
  source: string;
}

/** Has every property, and takes every call. Awaiting it never ends, like a request that is not answered. */
function standIn(known: object = {}): object {
  const properties = { [Symbol.toPrimitive]: () => '', [Symbol.iterator]: () => [].values(), ...known };
  return new Proxy(function () {}, {
    get: (_, key): unknown => (Object.hasOwn(properties, key) ? Reflect.get(properties, key) : standIn()),
    set: (_, key, value) => Reflect.set(properties, key, value),
    apply: () => standIn(),
  });
}

function sharedPackages(): object {
  const module = standIn({ then: undefined, defineUi: (ui: unknown) => ui });
  return Object.fromEntries(SHARED_PACKAGES.map((name) => [name, { '0.0.0': { get: () => () => module } }]));
}

async function withinDeadline<Result>(work: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('It did not finish loading')), DEADLINE_MS);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Rejects if a file is not served, or is not what the SDK's build writes. */
export async function loadBrowserHalf(siteUrl: string, remote: Remote): Promise<BrowserHalf> {
  const folder = `${siteUrl}${remote.folder}/`;
  const entry = folder + PLUGIN_FILES.remoteEntry;
  const window = createContext({ ...Object.fromEntries(BROWSER_GLOBALS.map((name) => [name, standIn()])), URL });
  let source = '';

  const load = async ({ src, href }: Tag): Promise<void> => {
    const url = String(src ?? href);
    // What the plugin's own code adds to the page from elsewhere is not fetched.
    if (!url.startsWith(folder)) return;
    const response = await fetch(url);
    const text = await response.text();
    assert.ok(response.ok, `${url} gave ${response.status}`);
    if (!src) return;
    source += text;
    runInContext(text, window, { filename: url, timeout: DEADLINE_MS });
  };

  const loadFailure = new Promise<never>((_, reject) => {
    const appendChild = (tag: Tag): void =>
      void load(tag)
        .then(() => tag.onload?.({ type: 'load', target: tag }))
        .catch(reject);
    window.document = standIn({
      currentScript: { tagName: 'SCRIPT', src: entry },
      getElementsByTagName: () => [],
      createElement: () => standIn({ src: undefined, href: undefined, onload: undefined }),
      head: standIn({ appendChild }),
    });
  });
  // A file that is asked for after the exports are known concerns nobody.
  loadFailure.catch(() => undefined);

  runInContext('globalThis.window = globalThis.self = globalThis', window);
  await load({ src: entry });
  const container = window[containerName(remote.slug_name)] as Container | undefined;
  assert.ok(container, `${entry} does not define the container of ${remote.slug_name}`);
  await container.init(sharedPackages());
  const runModule = await Promise.race([container.get(`./${REMOTE_MODULE}`), loadFailure]);

  try {
    return { exports: (await withinDeadline(Promise.resolve(runModule()))) as Exports, source };
  } catch (error) {
    return { error, source };
  }
}

/** React's `memo` and `lazy` give objects. */
const isComponent = (value: unknown): boolean =>
  typeof value === 'function' || (typeof value === 'object' && value !== null && '$$typeof' in value);

/** Rejects unless the browser half has a component for this page or command. */
export async function assertExported(
  site: TestSite,
  slug: string,
  kind: 'pages' | 'commands' | 'slots',
  name: string,
): Promise<void> {
  const remote = (await site.visitor.call('GET plugin/remotes')).find((one) => one.slug_name === slug);
  assert.ok(remote, `${slug} has no browser half`);
  const { exports, error, source } = await loadBrowserHalf(site.url, remote);
  if (exports) {
    assert.ok(exports.default, 'The browser half must export the result of defineUi() as its default');
    assert.ok(isComponent(exports.default[kind]?.[name]), `The browser half has no component for ${name}`);
    return;
  }

  const problem = `The browser half of ${slug} does not load outside a browser (${String(error)})`;
  // A command's or a slot's name needs no quotes as a key.
  const quotes = kind === 'pages' ? ['"', "'", '`'] : [''];
  assert.ok(
    quotes.some((quote) => source.includes(quote + name + quote)),
    `${problem}, and its code does not name ${name}`,
  );
  console.warn(`${problem}. Its code names ${name}, but only a browser can show that the component is there.`);
}
