import { readFileSync, rmSync, writeFileSync } from 'node:fs';

let serial = 0;

/** Makes texts for the fixture `render-slow`, and reads which of them it has been sent. */
export function newRenderLog(site) {
  const file = `${site.dataDir}/renders-${(serial += 1)}`;
  writeFileSync(file, '');
  const entries = () =>
    Array.from(readFileSync(file, 'utf8').matchAll(/(\w+) (\d+)\n/g), ([, name, atOnce]) => ({ name, atOnce }));
  return {
    text: (name, length = 0) => `\`LOG ${file} ${name}\` `.padEnd(length, 'word '),
    names: () => entries().map(({ name }) => name),
    mostAtOnce: () => Math.max(...entries().map(({ atOnce }) => Number(atOnce))),
    /** `slow` or `failing`. */
    set: (state, isOn) => (isOn ? writeFileSync(`${file}.${state}`, '') : rmSync(`${file}.${state}`)),
  };
}
