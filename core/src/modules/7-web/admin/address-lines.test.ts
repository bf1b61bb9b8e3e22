// SQLite only: no database
import { readAddressLines } from './address-lines';

const read = (pasted) => readAddressLines(pasted).map(({ cells, addresses }) => [...cells, ...addresses].join('|'));

test.each([
  'Ann Lee\tann@example.org\nBob\tbob@example.org',
  'ann@example.org\tAnn Lee\r\n\r\nbob@example.org\tBob\r\n',
  '\ufeffName,E-mail\r"Ann Lee","ann@example.org"\rBob,bob@example.org',
  'sep=;\nStaff list;;\nTeam;Mail;Name;Manager\nSales;ann@example.org;Ann\u00a0 Lee;eve@example.org\n;;;\nIT;bob@example.org;Bob;',
  '"Ann Lee" <ann@example.org>, Bob <bob@example.org>;',
  '- Ann Lee (ann@example.org)\n2. Bob: mailto:bob@example.org.',
  '| Name | Email |\n|---|---|\n| Ann Lee | ann@example.org |\n| Bob | bob@example.org |',
  'Ann Lee   ann@example.org\nbob@example.org - Bob',
])('%j is two people', (pasted) => {
  expect(read(pasted)).toEqual(['Ann Lee|ann@example.org', 'Bob|bob@example.org']);
});

test('a name keeps its comma and its apostrophe, and a column of usernames is read as such', () => {
  expect(read('"O\'Neil, Pat",pat.o\'neil@example.org')).toEqual(["O'Neil, Pat|pat.o'neil@example.org"]);
  expect(read('username;email\nann;ann@example.org')).toEqual(['@ann|ann@example.org']);
});

test('lines keep their numbers, also those without an address or with two', () => {
  expect(readAddressLines('Ann, ann@example.org\n\nBob\nCy, cy@example.org, c@example.org')).toMatchObject([
    { line: 1 },
    { line: 3, addresses: [] },
    { line: 4, addresses: ['cy@example.org', 'c@example.org'] },
  ]);
});

test('a list without any address, or too long a one, is refused', () => {
  for (const pasted of ['Ann\nBob', 'a,a@b\n'.repeat(5001), `${'a '.repeat(2000)}a@b`])
    expect(() => readAddressLines(pasted)).toThrow('base.request_format_error');
});
