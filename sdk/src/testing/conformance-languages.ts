import assert from 'node:assert/strict';
import { languageTagOf, type Manifest, type Reply, type Strings, textIn } from '../contract';
import type { Checks } from './conformance-check';
import type { TestSite } from './site';

function textsOf(strings: Strings, prefix = ''): [key: string, text: string][] {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : textsOf(value, `${prefix}${key}.`),
  );
}

const placeholdersOf = (text: string): string[] => text.match(/{{.*?}}/g) ?? [];

async function shellStrings({ visitor }: TestSite, language: string): Promise<Strings | undefined> {
  const headers = { 'Accept-Language': language };
  const { data } = await visitor.attempt('GET language/config', undefined, { headers });
  return (data as Reply<'GET language/config'>)?.shell;
}

async function assertTranslates(site: TestSite, language: string): Promise<void> {
  const [english, strings] = await Promise.all([shellStrings(site, 'en_US'), shellStrings(site, language)]);
  assert.ok(strings, `${language} is not offered. A language that the site lacks needs a label`);

  for (const [key, text] of textsOf(strings)) {
    const original =
      textIn(english, key.replace(/_(zero|one|two|few|many)$/, '_other')) ??
      textIn(english, key) ??
      textIn(english, `${key}_other`);
    assert.ok(original, `${language} has shell.${key}, which is not among the site's texts`);
    const unknown = placeholdersOf(text).find((name) => !original.includes(name) && name !== '{{count}}');
    assert.ok(!unknown, `${language} has ${unknown} in shell.${key}, for which the site has no value`);
  }
  const page = await (await fetch(site.url, { headers: { Cookie: `language=${language}` } })).text();
  assert.ok(page.includes(`<html lang="${languageTagOf(language)}"`), `The home page does not come in ${language}`);
}

export function languageChecks({ languages }: Manifest): Checks {
  return {
    "is offered in each of its languages, with the site's keys and placeholders":
      languages &&
      (async (site) => {
        for (const language of languages) await assertTranslates(site, language);
      }),
  };
}
