/** @jest-environment ./test/browser-environment.ts */
import { openTab } from '#test/browser';
import { mainJourney } from '#test/journey';

test.each([
  ['at the root', ''],
  ['under /qa', '/qa'],
])(
  'from an empty folder to an accepted answer that survives a restart, %s',
  (_, basePath) => mainJourney(openTab, basePath),
  300_000,
);
