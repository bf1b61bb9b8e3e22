// Firefox speaks WebDriver BiDi, which has no session of Chromium's protocol. So its tabs neither hold nor fail requests.
import puppeteer from 'puppeteer';
import { aimByLocator, click } from './click';
import { Tab } from './tab';

class FirefoxTab extends Tab {
  async watchTraffic() {
    this.noteRequests();
    this.page.on('domcontentloaded', () => this.underWay.clear());
  }

  clickOn(control) {
    return click(this, control, aimByLocator);
  }

  /** It takes text only key by key. */
  enter(text) {
    return this.page.keyboard.type(text);
  }

  /** No command changes what the system prefers, so the page is given the scheme as a member's choice would give it. */
  prefers(scheme) {
    return this.page.evaluate((wanted) => document.documentElement.setAttribute('data-scheme', wanted), scheme);
  }
}

export async function launchFirefox(executablePath) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    // It can then reach only numeric addresses, as the test's site has.
    extraPrefsFirefox: { 'network.dns.disabled': true, 'ui.prefersReducedMotion': 1 },
  });
  const tabs = [];
  return {
    async openTab(site, { width = 1280, height = 900 } = {}) {
      const page = await (await browser.createBrowserContext()).newPage();
      const tab = new FirefoxTab(page, undefined, site);
      tabs.push(tab);
      await Promise.all([tab.watch(), page.setViewport({ width, height })]);
      return tab;
    },
    problems: () => tabs.flatMap((tab) => tab.problems),
    close: () => browser.close(),
  };
}
