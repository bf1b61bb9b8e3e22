import { opensTo } from './grants';

const [EVERYONE, MEMBERS, STAFF, OTHER] = ['1', '2', '3', '9'];

const grantsTo = (ids) => ids.map((id) => ({ group_id: id, level: 'read' }));

test.each([
  [[OTHER], [OTHER, EVERYONE], 'everyone'],
  [[MEMBERS], [MEMBERS, EVERYONE], 'everyone'],
  [[], [MEMBERS], 'members'],
  [[OTHER], [OTHER, STAFF], undefined],
  [[EVERYONE], [MEMBERS], undefined],
  [[MEMBERS], [MEMBERS, OTHER], undefined],
])('going from the groups %j to %j opens a space to %s', (before, after, expected) => {
  expect(opensTo(grantsTo(before), grantsTo(after))).toBe(expected);
});
