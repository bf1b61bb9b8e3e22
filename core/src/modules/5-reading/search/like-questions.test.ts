import { eventually } from '@askloom/sdk/testing';
import { advanceClock, answer, ask, editOf, HOUR, idsOf, newSite, OPEN_SITE, runSql, untilFound } from '#test/sites';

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

describe('related questions are stored', () => {
  const sidebarOf = async ({ id }) => idsOf((await site.admin.call('GET question/sidebar', { id })).related);
  const searches = async () =>
    (await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: 'search-database' })).calls;
  /** Reading it once more then asks the search plugin nothing. */
  const isStored = (question) =>
    eventually(async () => {
      const before = await searches();
      await sidebarOf(question);
      expect(await searches()).toBe(before);
    });

  test('and follow a newer question, a deletion, a recovery and edits', async () => {
    const first = await ask(site.admin, { title: 'Pruning apple trees', tags: ['orchard'] });
    await isStored(first);
    expect(await sidebarOf(first)).toEqual([]);

    const second = await ask(site.admin, { title: 'Grafting apple trees', tags: ['grafts'] });
    const becomes = async (expected) => {
      await eventually(async () => expect(await sidebarOf(first)).toEqual(expected));
      await isStored(first);
    };
    await becomes([second.id]);
    await site.admin.call('DELETE question', { id: second.id });
    expect(await sidebarOf(first)).toEqual([]);
    await site.admin.call('POST question/recover', { question_id: second.id });
    await becomes([second.id]);
    await site.admin.call('PUT question', editOf(second, { title: 'Sharpening knives' }));
    await becomes([]);

    await site.admin.call('PUT question', editOf(first, { title: 'Descaling a kettle' }));
    expect(await sidebarOf(first)).toEqual([asked.unrelated.id]);
  });

  test('by an hourly job, for questions that nobody has opened', async () => {
    await site.run('seed', '--questions', '30');
    const lacking = () =>
      runSql(
        site,
        `SELECT id FROM questions WHERE status IN ('normal', 'closed') AND id NOT IN (SELECT question_id FROM related_questions)`,
      );
    expect((await lacking()).length).toBeGreaterThan(20);
    await eventually(async () => {
      await advanceClock(site, HOUR);
      expect(await lacking()).toEqual([]);
    }, 60_000);
  });
});
