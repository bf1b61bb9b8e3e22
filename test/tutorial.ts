import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';

const STEP =
  /(Set these keys in|[Aa]dd|[Rr]eplace) `([\w./-]+)`:\n\n```\w+\n(.*?)```|In `(\S+)`, change `(.+?)` to `(.+?)`/gs;

export const readTutorial = () => readFile(path.join(__dirname, '../docs/plugins/tutorial.md'), 'utf8');

export async function edit(file, from, to) {
  const text = await readFile(file, 'utf8');
  expect(text).toContain(from);
  await writeFile(file, text.replace(from, to));
}

/** Does to a project what one section of the tutorial tells its reader to. */
export async function follow(dir, heading) {
  const section = (await readTutorial()).split(/^## /m).find((text) => text.startsWith(heading));
  const steps = [...section.matchAll(STEP)];
  // Code that no step names would go untested.
  expect(steps.filter(([, verb]) => verb)).toHaveLength(section.match(/^```(json|ts|js)$/gm).length);

  for (const [, verb, name, code, edited, from, to] of steps) {
    const file = path.join(dir, name ?? edited);
    await mkdir(path.dirname(file), { recursive: true });
    if (edited) await edit(file, from, to);
    else if (!verb.startsWith('Set')) await writeFile(file, code);
    else await writeFile(file, JSON.stringify({ ...JSON.parse(await readFile(file, 'utf8')), ...JSON.parse(code) }));
  }
}
