// SQLite only: no database takes part.
import { fuse } from './fuse';

const postsOf = (ids, scores?) => ids.map((id, place) => ({ id, threadId: Math.floor(id), score: scores?.[place] }));
const from = (first, length) => Array.from({ length }, (_, place) => first + place);

const fused = ({ ids, scores, matched = 'any' }, ...meanings) =>
  fuse(
    { posts: postsOf(ids, scores), matched, corrections: [] },
    meanings.map((meaning) => postsOf(meaning)),
    'threadId',
  ).map(({ id }) => id);

test('what several rankings have comes first, and words win a tie', () => {
  expect(fused({ ids: [1, 2, 3] }, [4, 3, 5], [6, 5])).toEqual([3, 5, 1, 4, 6, 2]);
});

test('the nearest in meaning is not buried by posts that are middling in both rankings', () => {
  const middling = from(100, 20);
  expect(fused({ ids: [...from(1, 15), ...middling] }, [...from(50, 15), ...middling]).slice(0, 2)).toEqual([1, 50]);
});

test('a thread is shown at the post that is ranked highest', () => {
  expect(fused({ ids: [1, 2] }, [2.1, 1.1])).toEqual([1, 2.1]);
});

test.each([
  ['the only posts that have the words', { ids: [1, 2], matched: 'all' }, [8, 9], [1, 2, 8, 9]],
  ['posts that score far above the rest', { ids: [1, 2, 3, 4], scores: [9, 8, 2, 2] }, [3, 4], [1, 2, 3, 4]],
])('%s stay first', (_, words, meaning, expected) => {
  expect(fused(words, meaning, meaning)).toEqual(expected);
});

test('the best post that has all the words is at worst third, and one that has only some may sink', () => {
  const [ids, meaning] = [from(1, 20), from(2, 8)];
  expect(fused({ ids, matched: 'all' }, meaning).indexOf(1)).toBe(2);
  expect(fused({ ids, matched: 'any' }, meaning).indexOf(1)).toBe(8);
});
