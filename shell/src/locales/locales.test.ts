import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import english from './en_US.json';

test('every string that the shell and the kit ask for by name exists', () => {
  const folders = ['..', '../../../sdk/src/ui'].map((folder) => path.join(__dirname, folder));
  const sources = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
      .map((file) => readFileSync(path.join(folder, file), 'utf8')),
  );
  const keys = sources.flatMap((source) =>
    [...source.matchAll(/(?:\bt|useTranslate\(\))\('([\w.-]+)'/g)].map(([, key]) => key),
  );
  const exists = (key) => typeof key.split('.').reduce((tree, part) => tree?.[part], english) === 'string';

  expect(keys.length).toBeGreaterThan(100);
  expect(keys.filter((key) => !exists(key) && !exists(`${key}_other`))).toEqual([]);
});
