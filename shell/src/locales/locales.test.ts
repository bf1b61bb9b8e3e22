import { readdirSync } from 'node:fs';
import { inRepository, leavesOf, readJson, scanSource, spells } from '#test/locales';

const PLUGINS = readdirSync(inRepository('plugins')).map((slug) => `plugins/${slug}`);

const LANGUAGES = readdirSync(inRepository('core/languages')).map((file) => file.replace('.json', ''));

/** Each folder with `locales` in it, and the source that uses them. */
const PARTS = [
  { home: 'core/src', part: 'server', sources: ['core/src', 'sdk/src/contract'] },
  { home: 'shell/src', part: 'shell', sources: ['shell/src', 'sdk/src/ui'] },
  ...PLUGINS.map((home) => ({ home, sources: [`${home}/src`], manifest: readJson(`${home}/plugin.json`) })),
];

/** Many gaps in a key are filled with a value of the API, which only the contract spells out. */
const { words: apiWords } = scanSource(['sdk/src/contract']);

const placeholdersOf = (text) => [...new Set(text.match(/{{.*?}}/g))].sort();

const NUMBERS = Array.from({ length: 200 }, (_, number) => number);

/** The keys that a language must have. A plural form may leave its number out if it stands for only one. */
function wantedIn(code, english) {
  const rules = new Intl.PluralRules(code.replace('_', '-'));
  const isExact = (form) => NUMBERS.filter((number) => rules.select(number) === form).length === 1;
  const isPlural = (stem) => english.has(`${stem}_one`) && english.has(`${stem}_other`);

  return [...english].flatMap(([key, text]) => {
    const allowed = placeholdersOf(text);
    const [, stem, form] = /^(.*)_(one|other)$/.exec(key) ?? [];
    if (!isPlural(stem)) return { key, allowed, needed: allowed };
    if (form === 'one') return [];
    return rules.resolvedOptions().pluralCategories.map((each) => ({
      key: `${stem}_${each}`,
      allowed,
      needed: allowed.filter((name) => !(isExact(each) && (allowed.length === 1 || /count|shown/.test(name)))),
    }));
  });
}

/** The texts of a manifest that people read, apart from `x-labels`, which here are the names of products. */
const textsOf = (manifest = {}) =>
  leavesOf(manifest)
    .filter(([key]) => /^name$|(^|\.)(description|title|callback_title|label|confirm|x-placeholder)$/.test(key))
    .map(([, text]) => text);

describe.each(PARTS)('$home', ({ home, part, sources, manifest }) => {
  const english = leavesOf(readJson(`${home}/locales/en_US.json`));
  const keys = [...new Set(english.map(([key]) => key.replace(/_(one|other)$/, '')))];
  const { words, templates, asks } = scanSource(sources);

  test.each(LANGUAGES)('%s has the keys, plural forms and placeholders of English, and no others', (code) => {
    const tree = part ? readJson(`core/languages/${code}.json`)[part] : readJson(`${home}/locales/${code}.json`);
    const translated = new Map(leavesOf(tree));
    const wanted = wantedIn(code, new Map(english));

    expect([...translated.keys()].sort()).toEqual(wanted.map(({ key }) => key).sort());
    const wrong = wanted.filter(({ key, needed, allowed }) => {
      const used = placeholdersOf(translated.get(key));
      const isBlank = !translated.get(key).trim();
      return isBlank || needed.some((name) => !used.includes(name)) || used.some((name) => !allowed.includes(name));
    });
    expect(wrong.map(({ key }) => `${key}: ${translated.get(key)}`)).toEqual([]);
  });

  test('every English key is used', () => {
    // A template counts only for the keys whose varying parts the source has too, or `admin.${page}` would excuse all.
    const isSpelt = (text) => templates.some((parts) => spells(parts, text, isKnown));
    const isKnown = (text) => words.has(text) || apiWords.has(text) || isSpelt(text);
    const named = leavesOf(manifest ?? {})
      .flatMap(([key, text]) => (key.includes('.x-labels.') ? text : []))
      .concat(textsOf(manifest));

    expect(keys.filter((key) => !words.has(key) && !named.includes(key) && !isSpelt(key))).toEqual([]);
  });

  test('every key that is asked for exists', () => {
    const wanted = [...asks, ...textsOf(manifest).map((text) => [text])];
    const missing = wanted.filter((parts) => !keys.some((key) => spells(parts, key, () => true)));

    expect(wanted.length).toBeGreaterThan(manifest ? 1 : 50);
    expect(missing.map((parts) => parts.join('*'))).toEqual([]);
  });
});

test.each(LANGUAGES)('%s is labelled as model-translated', (code) => {
  expect(readJson(`core/languages/${code}.json`).label).toContain('model-translated');
});
