// A small site, and queries worded as people word them. Both were written for this test, and are model-labelled.
import { answer, ask, newSite, OPEN_SITE, searchIds, untilFound } from '#test/sites';

const QUESTIONS = {
  reverse: ['How do I reverse a list?', 'I want the items from last to first.', 'python'],
  reverseJava: ['How do I reverse a linked list?', 'Each node has to point at the one before it.', 'java'],
  sortList: ['How do I sort a list in place?', 'My list is long, and copying the list is slow.', 'python'],
  proxy: ['Reverse proxy returns 502', 'It is the reverse of what I expected from nginx.', 'nginx'],
  vpn: ['VPN disconnects every hour', 'The tunnel drops after sixty minutes on hotel wifi.', 'network'],
  wifi: ['Guest wifi password', 'Where do visitors get the password for the office wifi?', 'network'],
  printer: ['Printer shows offline', 'Jobs stay queued on the third floor.', 'office'],
  rambling: [
    'Notes from my first week',
    `Why is my desk so far from the kitchen? ${'People were kind and lunch was good. '.repeat(20)} I found the printer.
     ${'The meetings were long, and there is much to read. '.repeat(20)} My manager was offline on Friday.`,
    'office',
  ],
  expenses: ['Submitting travel expenses', 'Which receipts are needed to be reimbursed for a train?', 'finance'],
  invoice: ['Who approves invoices?', 'A supplier is waiting for payment.', 'finance'],
  leave: ['Carrying over unused holiday', 'Do my remaining days expire in December?', 'people'],
  parental: ['Parental leave for adoptive parents', 'How many weeks are paid?', 'people'],
  certificate: ['Renewing the TLS certificate', 'It expires next week, and the staging cluster uses it.', 'ops'],
  rollback: ['Rolling back a deployment', 'The last release broke login on staging.', 'ops'],
  disk: ['Build agent is out of disk space', 'Old Docker images fill the volume.', 'ops'],
  migration: ['Migration hangs on a large table', 'Adding a column never finishes.', 'postgres'],
  slowQuery: ['Why is my query slow?', 'It reads the whole table although there is an index.', 'postgres'],
  password: ['Resetting a forgotten password', 'The reset mail never arrives.', 'accounts'],
};

const ANSWERS = {
  migration: 'Another session holds a lock. Set lock_timeout and retry.',
  disk: 'Run a nightly prune, or the cache grows for ever.',
  password: 'Look in the spam folder.',
};

const QUERIES = [
  ['python reverse list', 'reverse'],
  ['reversing a list in java', 'reverseJava'],
  ['why is my printer offline', 'printer'],
  ['why is my printer offline xqzzy', 'printer'],
  ['my VPN keeps disconnecting, what can I do?', 'vpn'],
  ['what is the password for the wifi', 'wifi'],
  ['I forgot my password and there is no mail', 'password'],
  ['how do I get reimbursed for my travel', 'expenses'],
  ['when does my unused holiday expire', 'leave'],
  ['certificate is expiring', 'certificate'],
  ['how to roll back a broken release', 'rollback'],
  ['no space left on the build agent', 'disk'],
  ['index is not used, slow query', 'slowQuery'],
  ['Is it normal that "adding a new column" hangs?', 'migration'],
];

const posts = {};
let site, member;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  for (const [name, [title, content, tag]] of Object.entries(QUESTIONS))
    posts[name] = await ask(site.admin, { title, content, tags: [tag] });
  for (const [name, text] of Object.entries(ANSWERS)) posts[`${name}Answer`] = await answer(member, posts[name], text);
  await untilFound(member, 'spam', posts.passwordAnswer);
});

test.each(QUERIES)('“%s” finds the question that it means first, as a search and as a title', async (q, name) => {
  const { list } = await member.call('GET search', { q });
  const similar = await member.call('GET question/similar', { title: q });
  expect([list[0].object.question_id, similar[0].id]).toEqual([posts[name].id, posts[name].id]);
});

test('a thread is ranked by the words of all its posts, and shown at the best one', async () => {
  expect(await searchIds(member, 'lock retry')).toEqual([posts.migrationAnswer.id]);
  // One of the two words is in each of these threads' questions, and one thread has the other in an answer.
  const { list, matched } = await member.call('GET search', { q: 'table retry' });
  expect([list.map(({ object }) => object.question_id), matched]).toEqual([
    [posts.migration.id, posts.slowQuery.id],
    'all',
  ]);
});

test('words such as “how” and “my” find nothing beside a word that matters', async () => {
  expect(await searchIds(member, 'how do I use my xqzzy')).toEqual([]);
  expect(await searchIds(member, 'how do I')).toContain(posts.reverse.id);
});

test('quotes are strict, except in a question or in a sentence that nothing meets', async () => {
  expect(await searchIds(member, 'why is my "printer shows"')).toEqual([posts.printer.id]);
  expect(await searchIds(member, 'jobs "offline printer"')).toEqual([]);
  const loose = await member.call('GET search', { q: 'what about the "offline printer"' });
  expect([loose.list[0].object.id, loose.matched]).toEqual([posts.printer.id, 'any']);
  expect(await searchIds(member, 'why is my "printer offline"?')).toEqual([posts.printer.id, posts.rambling.id]);
});
