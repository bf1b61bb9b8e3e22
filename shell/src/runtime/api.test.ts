import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { api } from './api';

// Of two endpoints with one name, whichever chunk a tab loads first would make the other's call.
test('no two features give their endpoints the same name', async () => {
  const names = [];
  const inject = api.injectEndpoints;
  api.injectEndpoints = (given) => {
    names.push(...Object.keys(given.endpoints({ query: () => ({}), mutation: () => ({}) })));
    return inject(given);
  };
  const sources = readdirSync(path.join(__dirname, '..'), { recursive: true })
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .map((name) => path.join(__dirname, '..', name));
  for (const file of sources) if (readFileSync(file, 'utf8').includes('injectEndpoints')) await import(file);

  expect(names).toContain('siteInfo');
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
