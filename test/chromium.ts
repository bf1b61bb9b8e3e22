// Starts Chromium when a test first needs it, and lends out its windows. Each Jest worker has one, for all its files.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import puppeteer from 'puppeteer';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** Work that no test looks at. A Chromium that does not know one of these names ignores it. */
const THRIFTY = [
  '--no-startup-window',
  '--disable-gpu',
  // A visit to a login provider would start a renderer for it, and another on the way back.
  '--disable-site-isolation-trials',
  // Each window would start a renderer for its address bar, and another in reserve.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,' +
    // Each page would get a new frame, and the last one would be kept.
    'RenderDocument,ProactivelySwapBrowsingInstance,BackForwardCache',
  // No page lives long enough to repay an optimising compiler.
  '--js-flags=--no-opt --no-maglev --no-flush-bytecode',
];

let launched;
let connected;
const lent = new Map();

/** Gives the address to connect to. Chromium does not keep this process alive, and ends with it. */
async function launch() {
  const userDataDir = mkdtempSync(path.join(tmpdir(), 'askloom-chromium-'));
  const browser = await puppeteer.launch({
    // Puppeteer reads this variable only as it loads, which in a run without workers is before the browser is found.
    executablePath: process.env.PUPPETEER_EXECUTABLE_PATH,
    args: [...OFFLINE, ...THRIFTY, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    userDataDir,
    waitForInitialPage: false,
  });
  await browser.disconnect();
  const child = browser.process();
  for (const handle of [child, ...child.stdio]) handle.unref();
  // After a crash, the next test gets a new one.
  child.once('exit', () => (launched = undefined));
  // Puppeteer's own listeners come first: they stop Chromium, but would leave this process running.
  for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));
  process.once('exit', () => rmSync(userDataDir, { recursive: true, force: true, maxRetries: 5 }));
  return browser.wsEndpoint();
}

async function connect() {
  return puppeteer.connect({ browserWSEndpoint: await (launched ??= launch()), defaultViewport: null });
}

/** Runs in the browser. A page may store a draft as it goes, so its successor is the one to clear up. */
function clearStorageOnce(loan) {
  if (!location.protocol.startsWith('http') || sessionStorage.getItem('loan') === loan) return;
  localStorage.clear();
  sessionStorage.clear();
  sessionStorage.setItem('loan', loan);
}

/**
 * A blank page in a profile of its own, with no cookies, storage, cache or history.
 * It is a used one where possible: a new one has to compile the shell again, which triples the cost of a page load.
 */
export async function borrowPage() {
  const browser = await (connected ??= connect());
  const isFree = (context) => context !== browser.defaultBrowserContext() && !lent.has(context);
  const context = browser.browserContexts().find(isFree) ?? (await browser.createBrowserContext());
  const opening = context.pages().then(([page]) => page ?? context.newPage());
  lent.set(context, opening);

  const page = await opening;
  const session = await page.createCDPSession();
  await Promise.all([
    session.send('Network.clearBrowserCookies'),
    session.send('Network.clearBrowserCache'),
    session.send('Page.resetNavigationHistory'),
    page.evaluateOnNewDocument(clearStorageOnce, crypto.randomUUID()),
    // Switching the cache off also empties the part of it that the renderer holds.
    page.setCacheEnabled(false).then(() => page.setCacheEnabled(true)),
  ]);
  return { page, session };
}

/** Chromium undoes whatever a connection has emulated, injected or intercepted when that connection ends. */
export async function returnPages() {
  const [browser, loans] = [connected, [...lent]];
  connected = undefined;
  lent.clear();
  await Promise.all(
    loans.map(([context, opening]) => opening.then((page) => page.goto('about:blank')).catch(() => context.close())),
  );
  await (await browser)?.disconnect();
}
