// SQLite only: these rules need no database.
import { hasAllowedDomain } from '../../../modules/1-base/site';
import { domainRulesFor, encryptionFor } from './translate';

test.each([
  [465, 'secret', 'SSL', 0],
  [465, '', 'SSL', 0],
  [587, 'secret', 'TLS', 1],
  [25, 'secret', 'TLS', 1],
  [25, '', '', 0],
])('no named encryption on port %d with the password "%s" becomes "%s"', (port, password, expected, noted) => {
  const notes = [];
  expect([encryptionFor(port, password, notes), notes.length]).toEqual([expected, noted]);
});

test.each([
  ['@corp.example', ['a@corp.example'], ['a@mail.corp.example'], false],
  [' @Corp.Example\r', ['a@corp.example'], ['a@other.example'], false],
  ['.edu', ['a@mit.edu', 'a@cs.mit.edu'], ['a@education.org', 'a@notedu'], false],
  ['.corp.example', ['a@mail.corp.example'], ['a@corp.example', 'a@evilcorp.example'], false],
  ['corp.example', ['a@corp.example'], ['a@evilcorp.example', 'a@mail.corp.example'], true],
  ['edu', ['a@mit.edu'], ['a@mit.fedu'], true],
])('the suffix %j lets in %j and not %j', (suffix, allowed, refused, isReported) => {
  const notes = [];
  const rules = domainRulesFor([suffix, ''], notes).allow_email_domains;
  expect([...allowed, ...refused].filter((address) => hasAllowedDomain(address, rules))).toEqual(allowed);
  expect(notes.length > 0).toBe(isReported);
});

test('a list of which nothing can be kept closes the site, and does not open it to all', () => {
  const notes = [];
  expect(domainRulesFor(['boss@corp.example'], notes)).toEqual({
    allow_email_domains: [],
    allow_new_registrations: false,
  });
  expect(notes).toEqual([
    expect.stringContaining('boss@corp.example'),
    expect.stringContaining('registrations are off'),
  ]);
  expect(domainRulesFor([''], notes)).toEqual({ allow_email_domains: [] });
});
