import { opensTo, rebased } from './grants';

const [EVERYONE, MEMBERS, STAFF, OTHER, OPEN] = ['1', '2', '3', '9', '10'];

const grantsTo = (ids) => ids.map((id) => ({ group_id: id, level: 'read' }));

test.each([
  [[OTHER], [OTHER, EVERYONE], 'everyone'],
  [[MEMBERS], [MEMBERS, EVERYONE], 'everyone'],
  [[OTHER], [OTHER, OPEN], 'members'],
  [[], [MEMBERS], 'members'],
  [[OTHER], [OTHER, STAFF], undefined],
  [[EVERYONE], [MEMBERS], undefined],
  [[MEMBERS], [MEMBERS, OTHER], undefined],
])('going from the groups %j to %j opens a space to %s', (before, after, expected) => {
  expect(opensTo(grantsTo(before), grantsTo(after), [{ id: OPEN, joining: 'open' }])).toBe(expected);
});

test('a stale form changes only the rows that were changed in it', () => {
  const base = grantsTo(['kept', 'revoked', 'removed', 'raised']);
  const raised = { group_id: 'raised', level: 'ask' };
  const edited = [...grantsTo(['kept', 'revoked', 'added']), raised];
  const latest = grantsTo(['kept', 'removed', 'raised', 'granted']);
  expect(rebased(base, edited, latest)).toEqual([...grantsTo(['kept', 'granted', 'added']), raised]);
});
