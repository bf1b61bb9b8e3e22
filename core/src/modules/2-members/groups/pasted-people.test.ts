// SQLite only: it reads text, and no database.
import { readPasted } from './pasted-people';

test.each([
  ['one to a line', 'ann\r\nbob\n\n', ['ann', 'bob']],
  ['commas and semicolons', 'ann, bob;carol，dan', ['ann', 'bob', 'carol', 'dan']],
  ['mentions from a chat', '@ann @bob\n@carol', ['@ann', '@bob', '@carol']],
  [
    "a mail's header",
    '"Lee, Ann" <ann@example.org>; Bob Ray <bob@example.org>',
    ['ann@example.org', 'bob@example.org'],
  ],
  [
    "a spreadsheet's rows",
    '\ufeffAnn\tLee\tann@example.org\n"Bob","bob@example.org"',
    ['ann@example.org', 'bob@example.org'],
  ],
  ['links', '[Ann](mailto:ann@example.org), and bob@example.org.', ['ann@example.org', 'bob@example.org']],
  ['bullets', '- ann\n* bob\n3. carol', ['ann', 'bob', 'carol']],
  ['an apostrophe in an address', "'o'neil@example.org'", ["o'neil@example.org"]],
  ['addresses among usernames', 'ann, bob@example.org, @carol', ['bob@example.org', '@carol', 'ann']],
  [
    'a column that only looks like usernames',
    'ann@example.org,sales\nbob@example.org,legal',
    ['ann@example.org', 'bob@example.org'],
  ],
  ['one row of a spreadsheet', 'Bob,bob@example.org,admin', ['bob@example.org']],
  ['a full name, which is not two usernames', 'Ann Lee', ['Ann Lee']],
  ['repeats', 'Ann\n@ann', ['@ann']],
])('%s', (_name, pasted, names) => {
  expect(readPasted(pasted).names).toEqual(names);
});
