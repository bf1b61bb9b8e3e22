import { ADMIN, eventually } from '@askloom/sdk/testing';
import { click } from './click';
import { HYDRATED } from './hydrated';
import { trackTimers } from './page-timers';
import { Traffic } from './traffic';

/** The key of the editor's shortcuts. */
export const MOD = process.platform === 'darwin' ? 'Meta' : 'Control';

/** A timer up to this long is part of the page's reaction. A longer one is a poll, a retry or a deadline. */
const LONGEST_DEBOUNCE_MS = 700;

/** One person's browser. It finds things as they would: by label and by text. */
export class Tab extends Traffic {
  /** Script errors and policy violations are problems too. */
  async watch() {
    const { page } = this;
    // A page with unsaved changes asks before it is unloaded.
    page.on('dialog', (dialog) => (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()));
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
        this.problems.push(message.text());
    });
    await Promise.all([this.watchTraffic(), page.evaluateOnNewDocument(trackTimers)]);
  }

  /** Resolves once the page has been hydrated, and knows who is there. */
  async open(path) {
    const response = await this.page.goto(path.startsWith('http') ? path : this.site.url + path);
    await this.has('html[data-ready], [role=progressbar], [role=alert]');
    return response;
  }

  get path() {
    return this.page.url().slice(this.site.url.length);
  }

  text(selector = 'body') {
    return this.page.evaluate((wanted) => {
      const element = document.querySelector(wanted);
      if (!element) throw new Error(`Nothing matches ${wanted}`);
      return element.innerText;
    }, selector);
  }

  sees(text, selector?) {
    return eventually(async () => expect(await this.text(selector)).toContain(text));
  }

  async arrivesAt(path) {
    await eventually(() => expect(this.path).toEqual(path));
    // The address changes before the new page is drawn, and until then the old one would take the next click.
    await eventually(() => this.draws());
  }

  /** Resolves once the page has drawn a frame, and has run all the work that it has queued. */
  private draws() {
    return this.page.evaluate(async () => {
      await new Promise((resolve, reject) => {
        requestAnimationFrame(resolve);
        AbortSignal.timeout(5000).onabort = () => reject(new Error('The page draws no frame'));
      });
      // The lowest priority comes after React's work. An idle callback would too, but Chromium need never run one.
      await scheduler.postTask(() => undefined, { priority: 'background' });
    });
  }

  /**
   * Waits until the page has nothing left to do: no request under way, no debounce running, and nothing to draw.
   * This comes before a check that something did not happen.
   */
  idles() {
    return eventually(async () => {
      const known = this.requests.length;
      expect([...this.underWay].map((request) => request.url())).toEqual([]);
      await this.draws();
      const debounces = await this.fireTimers(LONGEST_DEBOUNCE_MS);
      expect({ debounces, begun: this.requests.slice(known) }).toEqual({ debounces: 0, begun: [] });
    });
  }

  /** Sets off, without their wait, the page's timers of at most this length, and lets it do what follows. */
  async skips(ms) {
    await this.idles();
    await this.fireTimers(ms);
    await this.idles();
  }

  private fireTimers(upToMs) {
    return this.page.evaluate((ms) => window.pageTimers.fire(ms), upToMs);
  }

  /** Keeps skipping such timers while the test waits for something that a poll or a retry brings. */
  async hurries(ms, waiting) {
    let isOver = false;
    const skipping = async () => {
      while (!isOver) await eventually(() => this.skips(ms));
    };
    await Promise.all([waiting.finally(() => (isOver = true)), skipping()]);
  }

  /** From here on the page calls the site only when the person does something. */
  async stopsPolling() {
    await this.page.evaluate(() => window.pageTimers.stopIntervals());
    await this.idles();
  }

  count(selector) {
    return this.page.evaluate((wanted) => document.querySelectorAll(wanted).length, selector);
  }

  has(selector) {
    return eventually(async () => expect([selector, (await this.count(selector)) > 0]).toEqual([selector, true]));
  }

  clickOn(control) {
    return click(this, control);
  }

  /** What the person's system asks for: this colour scheme, and no animations. */
  prefers(scheme) {
    return this.page.emulateMediaFeatures([
      { name: 'prefers-color-scheme', value: scheme },
      { name: 'prefers-reduced-motion', value: 'reduce' },
    ]);
  }

  press(name, within = '') {
    return this.clickOn({ name, role: 'button', within });
  }

  follow(name, within = '') {
    return this.clickOn({ name, role: 'link', within });
  }

  /** Opens a closed group of the admin's navigation, and follows one of its links. */
  async followUnder(group, name) {
    await this.choose(group, 'DisclosureTriangle');
    await this.follow(name, 'details[open]');
  }

  choose(name, role) {
    return this.clickOn({ name, role });
  }

  /** For a control that has no name of its own, or no fixed one. */
  click(selector) {
    return this.clickOn({ selector });
  }

  /** Enters each text in the field with that label, in one go, as a paste does. */
  async fill(values) {
    for (const [label, text] of Object.entries(values)) {
      const field = await this.field(label);
      const isNative = await field.evaluate((element) => (element.focus(), element.select?.(), 'value' in element));
      if (!isNative) await this.hit(`${MOD}+a`);
      await (text ? this.enter(text) : this.page.keyboard.press('Backspace'));
    }
  }

  enter(text) {
    return this.page.keyboard.sendCharacter(text);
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
    return eventually(() =>
      this.page.evaluateHandle(
        (text, hydrated) => {
          if (!document.querySelector(hydrated)) throw new Error('The page is not hydrated');
          const field = [...document.querySelectorAll('input, textarea, [role=textbox]')].find(
            (input) => (input.labels?.[0]?.textContent ?? input.ariaLabel) === text,
          );
          if (!field) throw new Error(`No field has the label “${text}” in: ${document.body.innerText}`);
          return field;
        },
        label,
        HYDRATED,
      ),
    );
  }

  async submitLogin(email) {
    await this.fill({ Email: email, Password: ADMIN.password });
    await this.press('Log in', 'main');
  }

  /** Starts out logged in, with the token in storage as an earlier login would have left it. */
  async becomes(member, path = '/') {
    const { identifier } = await this.page.evaluateOnNewDocument(
      (key, value) => localStorage.setItem(key, JSON.stringify({ value, at: Date.now() })),
      `askloom${new URL(this.site.url).pathname.replace(/\/$/, '')}:token`,
      member.token,
    );
    await this.open(path);
    await this.page.removeScriptToEvaluateOnNewDocument(identifier);
    await this.has('header [aria-haspopup]');
    return this;
  }
}
