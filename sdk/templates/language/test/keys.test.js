// A site ignores a key that it does not know, so a misspelt one would leave its text in English.
const assert = require('node:assert/strict');
const { test } = require('node:test');
const english = require('../english.json');
const { languages } = require('../plugin.json');

/** As `[key, text]`, where all the plural forms of a text have the same key. */
const textsOf = (tree, prefix = '') =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string'
      ? [[prefix + key.replace(/_(zero|one|two|few|many|other)$/, ''), value]]
      : textsOf(value, `${prefix}${key}.`),
  );

const originals = textsOf(english);

for (const code of languages) {
  test(`${code} has only keys and placeholders that English has`, () => {
    const problems = textsOf(require(`../languages/${code}.json`)).flatMap(([key, text]) => {
      const forms = originals.filter(([other]) => other === key).map(([, original]) => original);
      if (forms.length === 0) return `${key} is not in english.json`;
      return (text.match(/{{.*?}}/g) ?? [])
        .filter((name) => name !== '{{count}}' && !forms.some((form) => form.includes(name)))
        .map((name) => `${key} has ${name}, which its English lacks`);
    });
    assert.deepEqual(problems, []);
  });
}
