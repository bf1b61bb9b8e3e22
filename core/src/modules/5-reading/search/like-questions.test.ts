import { answer, ask, idsOf, newSite, OPEN_SITE, untilFound } from '#test/sites';

let site;
let asked;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  const titles = {
    sorting: ['How do I sort a dictionary by its values?', 'python'],
    reworded: ['Sorting dictionaries on value', 'python'],
    otherLanguage: ['Sorted values of a dictionary', 'swift'],
    sameTag: ['What is a virtual environment for?', 'python'],
    unrelated: ['How do I descale a kettle?', 'kitchen'],
  };
  asked = {};
  for (const [name, [title, tag]] of Object.entries(titles))
    asked[name] = await ask(site.admin, { title, tags: [tag] });
  await untilFound(site.admin, 'vinegar', await answer(site.admin, asked.unrelated, 'With vinegar.'));
});

test('similar questions are found in other words, and not by the words that every question has', async () => {
  const similar = async (title) => idsOf(await site.admin.call('GET question/similar', { title }));
  const { sorting, reworded, otherLanguage, unrelated } = asked;
  expect((await similar('How do I get a dictionary sorted?')).sort()).toEqual(
    idsOf([sorting, reworded, otherLanguage]).sort(),
  );
  expect([await similar('Cleaning my kett'), await similar('How do I'), await similar()]).toEqual([
    [unrelated.id],
    [],
    [],
  ]);
});

test('related questions weigh words and shared tags', async () => {
  const { list } = await site.visitor.call('GET question/similar/tag', { question_id: asked.sorting.id });
  expect(list[0].id).toBe(asked.reworded.id);
  expect(idsOf(list).sort()).toEqual(idsOf([asked.reworded, asked.otherLanguage, asked.sameTag]).sort());
});

test('suggestions complete the last word, find a question through its answer, and offer tags', async () => {
  const suggest = (q) => site.visitor.call('GET search/suggestions', { q });
  expect(await suggest('virtual envi')).toMatchObject({ questions: [{ id: asked.sameTag.id }], tags: [] });
  expect(idsOf((await suggest('vine')).questions)).toEqual([asked.unrelated.id]);
  expect(await suggest('[pyt')).toMatchObject({ tags: [{ slug_name: 'python' }] });
  expect(await suggest(' ')).toEqual({ questions: [], tags: [] });
});
