import { mkdir, writeFile } from 'node:fs/promises';
import { ERRORS } from '@askloom/sdk/contract';
import { newSite } from '../../../e2e/support/sites';
import english from '../locales/en_US.json';

test('every reason in the catalogue has an English message', () => {
  const missing = Object.keys(ERRORS).filter(
    (reason) => typeof reason.split('.').reduce((tree, key) => tree?.[key], english) !== 'string',
  );
  expect(missing).toEqual([]);
});

test('a language file in the data folder translates messages and pages, and English fills its gaps', async () => {
  const site = await newSite({ install: false });
  const german = {
    label: 'Deutsch',
    server: { base: { unauthorized_error: 'Bitte anmelden.' } },
    shell: { questions: { title: 'Fragen' } },
  };
  await mkdir(`${site.dataDir}/languages`);
  await writeFile(`${site.dataDir}/languages/de_DE.json`, JSON.stringify(german));
  await writeFile(`${site.dataDir}/languages/fr_FR.json`, '{ broken');
  await site.restart();
  await site.install({ lang: 'de_DE' });

  const inGerman = (name) => site.visitor.attempt(name, undefined, { headers: { 'Accept-Language': 'de_DE' } });
  expect((await inGerman('GET user/logout')).msg).toBe('Bitte anmelden.');
  expect(await inGerman('GET language/config')).toMatchObject({
    msg: 'Success.',
    data: { ui: {}, shell: german.shell },
  });
  expect((await site.visitor.call('GET language/options')).map(({ value }) => value)).toEqual([
    'Default',
    'en_US',
    'de_DE',
  ]);
  expect(await (await fetch(site.url)).text()).toMatch(/lang="de-DE".*<h1>Fragen<\/h1>.*Newest/s);
});
