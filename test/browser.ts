import { ADMIN, eventually } from '@askloom/sdk/testing';
import puppeteer from 'puppeteer';

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** The key of the editor's shortcuts. */
export const MOD = process.platform === 'darwin' ? 'Meta' : 'Control';

let browser;
let tabs = [];

beforeAll(async () => {
  browser = await puppeteer.launch({ args: [...FLAGS, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])] });
});

afterEach(async () => {
  const closing = tabs;
  tabs = [];
  await Promise.all(closing.map((tab) => tab.page.browserContext().close()));
  expect(closing.flatMap((tab) => tab.problems)).toEqual([]);
});

afterAll(() => browser?.close());

const named = (name, role?) => `::-p-aria([name=${JSON.stringify(name)}]${role ? `[role="${role}"]` : ''})`;

/** One person's browser. It finds things as they would: by label and by text. */
class Tab {
  /** Script errors, policy violations and requests that left the site. Any of them fails the test. */
  problems = [];
  requests = [];
  /** Origins of the test's own that the browser may go to, such as a login provider's. */
  neighbours = [];
  /** Addresses that match get this reply, or none at all, instead of the site's. */
  faults = new Map();
  /** Requests whose addresses match go into this list, and wait there until the test lets them `continue()`. */
  holds = new Map();

  constructor(
    readonly page,
    readonly site,
  ) {
    // A page with unsaved changes asks before it is unloaded.
    page.on('dialog', (dialog) => (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()));
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
        this.problems.push(message.text());
    });
    page.on('request', (request) => {
      const url = request.url();
      this.requests.push(url);
      if (![site.url, 'data:', ...this.neighbours].some((start) => url.startsWith(start))) {
        if (request.resourceType() !== 'image') this.problems.push(`A request left the site: ${url}`);
        return request.abort();
      }
      const hold = [...this.holds].find(([pattern]) => pattern.test(url));
      if (hold) return hold[1].push(request);
      const fault = [...this.faults].find(([pattern]) => pattern.test(url));
      if (!fault) return request.continue();
      return fault[1] ? request.respond(fault[1]) : request.abort();
    });
  }

  /** Resolves once the page has been hydrated, and knows who is there. */
  async open(path) {
    const response = await this.page.goto(path.startsWith('http') ? path : this.site.url + path);
    await this.page.waitForSelector('html[data-ready], [role=progressbar], [role=alert]');
    return response;
  }

  get path() {
    return this.page.url().slice(this.site.url.length);
  }

  text(selector = 'body') {
    return this.page.$eval(selector, (element) => element.innerText);
  }

  sees(text, selector?) {
    return eventually(async () => expect(await this.text(selector)).toContain(text));
  }

  arrivesAt(path) {
    return eventually(() => expect(this.path).toEqual(path));
  }

  /** Waits until nothing has loaded for a while. Puppeteer's own wait can count for ever a request that was cut off. */
  settles() {
    return this.page.waitForFunction(
      () => performance.getEntriesByType('resource').every(({ responseEnd }) => performance.now() - responseEnd > 700),
      { polling: 100 },
    );
  }

  /** From here on the page calls the site only when the person does something. */
  stopsPolling() {
    this.holds.set(/notification\/status/, []);
    return this.settles();
  }

  count(selector) {
    return this.page.$$eval(selector, (elements) => elements.length);
  }

  press(name, within = '') {
    return this.page.locator(`${within} ${named(name, 'button')}`.trim()).click();
  }

  follow(name, within = '') {
    return this.page.locator(`${within} ${named(name, 'link')}`.trim()).click();
  }

  choose(name, role) {
    return this.page.locator(named(name, role)).click();
  }

  /** Enters each text in the field with that label, in one go, as a paste does. */
  async fill(values) {
    for (const [label, text] of Object.entries(values)) {
      const field = await this.field(label);
      const isNative = await field.evaluate((element) => (element.focus(), element.select?.(), 'value' in element));
      if (!isNative) await this.hit(`${MOD}+a`);
      await (text ? this.page.keyboard.sendCharacter(text) : this.page.keyboard.press('Backspace'));
    }
  }

  /** Presses keys together, as in `Control+Shift+8`. */
  async hit(chord) {
    const keys = chord.split('+');
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  /** Of a long text, the post editor draws only the lines near the screen, and only those are returned. */
  async valueOf(label) {
    return (await this.field(label)).evaluate(
      (element) => element.value ?? Array.from(element.children, (line) => line.textContent).join('\n'),
    );
  }

  field(label) {
    return this.page.waitForFunction(
      (text) =>
        [...document.querySelectorAll('input, textarea, [role=textbox]')].find(
          (input) => (input.labels?.[0]?.textContent ?? input.ariaLabel) === text,
        ),
      {},
      label,
    );
  }

  async submitLogin(email) {
    await this.fill({ Email: email, Password: ADMIN.password });
    await this.press('Log in', 'main');
  }

  /** Starts out logged in, without going through the form. */
  async becomes(member, path = '/') {
    await this.open(`/users/auth-landing?access_token=${member.token}`);
    await this.page.waitForSelector('header [aria-haspopup]');
    await this.open(path);
    return this;
  }
}

export async function openTab(site, { width = 1280 } = {}) {
  const page = await (await browser.createBrowserContext()).newPage();
  await page.setViewport({ width, height: 900 });
  await page.setRequestInterception(true);
  const tab = new Tab(page, site);
  tabs.push(tab);
  return tab;
}
