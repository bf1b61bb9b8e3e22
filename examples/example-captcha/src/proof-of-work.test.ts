// SQLite only: the plugin stores nothing of its own.
import { conformanceSuite } from '@askloom/sdk/testing';
import { newSite } from '#test/sites';
import manifest from '../plugin.json';
import plugin from './server';
import { solve } from './ui/solve';

const create = (difficulty = 'low') => plugin.captcha.create({ settings: { difficulty } });
const solved = (challenge, onProgress = () => undefined) => solve(challenge, new AbortController(), onProgress);

let site;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin('dist/examples/example-captcha.tgz', { difficulty: 'low' });
});

for (const check of conformanceSuite(manifest, { solve: solved })) test(check.name, () => check.run(site));

test('a solution fits its own challenge only, and only whole', async () => {
  const [{ challenge, secret }, other] = [await create(), await create()];
  const code = await solved(challenge);
  const solution = JSON.parse(code);
  expect(await plugin.captcha.verify({ secret, code })).toBe(true);
  expect(await plugin.captcha.verify({ secret: other.secret, code })).toBe(false);

  const { keyPrefix } = JSON.parse(challenge).parameters;
  const wrong = [{ ...solution, counter: solution.counter + 1 }, { ...solution, derivedKey: keyPrefix }, null, 7, []];
  for (const value of wrong) expect(await plugin.captcha.verify({ secret, code: JSON.stringify(value) })).toBe(false);
});

test.each([
  ['low', 400],
  ['medium', 2000],
  ['high', 10_000],
])('the difficulty %s hides the number among %i', async (difficulty, mostTries) => {
  expect(JSON.parse((await create(difficulty)).challenge).parameters.data).toEqual({ mostTries });
});

test('progress follows the tries, and an abort ends the work', async () => {
  const { parameters } = JSON.parse((await create()).challenge);
  const unsolvable = JSON.stringify({ parameters: { ...parameters, keyPrefix: '0'.repeat(32) } });
  const controller = new AbortController();
  const reports = [];
  const code = await solve(unsolvable, controller, (percent) => reports.push(percent) === 8 && controller.abort());
  expect([code, reports]).toEqual([undefined, [0, 0, 0, 1, 1, 1, 1, 2]]);
});
