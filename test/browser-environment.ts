// Jest loads a test's imports afresh for each file, but an environment once for each worker. So Chromium is kept here.
import { TestEnvironment } from 'jest-environment-node';
import { borrowPage, returnPages } from './chromium';

export default class BrowserEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.chromium = { borrowPage, returnPages };
  }
}
