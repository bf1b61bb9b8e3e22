// SQLite only: it needs no site.
import { PluginTexts } from './plugin-texts';

const textsOf = (locales) =>
  new PluginTexts(new Map(Object.entries(locales).map(([code, strings]) => [code, () => strings])));

test('the only number among the values picks the plural form, and a translation goes over the own text', () => {
  const texts = textsOf({ en_US: { pots_one: '{{n}} pot by {{name}}', pots_other: '{{n}} pots by {{name}}' } });
  const say = (language, n) => texts.translate(language, { key: 'pots', values: { n, name: 'sam' } });
  expect([say('en_US', 1), say('it_IT', 2)]).toEqual(['1 pot by sam', '2 pots by sam']);

  texts.setTranslations(new Map([['it_IT', { pots_other: '{{n}} vasi di {{name}}' }]]));
  expect([say('it_IT', 2), say('it_IT', 1)]).toEqual(['2 vasi di sam', '1 pot by sam']);
});

test('texts that take each other in without end give their key', () => {
  const texts = textsOf({ en_US: { a: '$t(b)', b: '$t(c)', c: '$t(a)' } });
  expect(texts.translate('en_US', { key: 'a' })).toBe('a');
});

test('a text for any number replaces the plural forms under it, unless it is empty', () => {
  const texts = textsOf({ de_DE: { pots_one: 'Ein Topf', pots_other: '{{count}} Töpfe' } });
  const sayUnder = (pots) => {
    texts.setTranslations(new Map([['de_DE', { pots }]]));
    return texts.translate('de_DE', { key: 'pots', values: { count: 2 } });
  };
  expect([sayUnder('Töpfe: {{count}}'), sayUnder('')]).toEqual(['Töpfe: 2', '2 Töpfe']);
});
