import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { openMailbox } from '#test/mailbox';
import { addMembers, decideOn, entries, flag, WORD_REVIEWER } from '#test/moderation';
import { NEWS_POLL_MS, RETRY_MS } from '#test/page-timers';
import { answer, ask, comment, editOf, newSite, OPEN_SITE, reread, setThresholds } from '#test/sites';

/** How often the page of a member who waits for approval asks again. */
const RECHECK_MS = 10_000;

let site;
let moderator;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  moderator = await site.addMember('moderator');
  await setThresholds(site, { 'question.edit_without_review': 1000, 'question.audit': 1000 });
  await site.addPlugin(WORD_REVIEWER);
});

const visit = async (member, path) => (await openTab(site)).becomes(member, path);

async function review(queue, expected) {
  const tab = await visit(moderator, `/review?type=${queue}`);
  await ready(tab, expected);
  return tab;
}

const ready = (tab, expected) =>
  tab.page
    .waitForSelector('[data-item]:not([inert]):not(:has([aria-busy=true]))')
    .then(() => tab.sees(expected, '[data-item]:not([inert])'));

async function confirmWithEnter(tab) {
  await tab.has('dialog[open] button:nth-child(2):focus');
  await tab.hit('Enter');
}

async function readsInInbox(tab, text) {
  await tab.hurries(NEWS_POLL_MS, tab.follow('Inbox, 1 new'));
  await tab.sees(text, 'main');
}

test('a held answer says that it waits, is approved with one key, and its author is told', async () => {
  const question = await ask(site.admin);
  const author = await visit(await site.addMember(), `/questions/${question.id}`);
  await author.fill({ 'Your answer': 'HOLD the kiln at cone six.' });
  await author.press('Post your answer');
  await author.sees('This answer is waiting for review.');

  const staff = await visit(moderator, '/');
  await staff.follow('Review 1');
  await ready(staff, 'Held by Word reviewer.');
  await staff.hit('a');
  await staff.sees('Nothing to review');
  await staff.sees('Queued posts (0)');
  await readsInInbox(author, `approved your answer to ${question.title}`);
});

test('a queue is worked through by keyboard: skip, edit, reject, and being second', async () => {
  const member = await site.addMember();
  const held = [];
  for (const word of ['first', 'second', 'third']) held.push(await ask(member, { content: `HOLD the ${word}` }));
  const staff = await review('queued_post', 'HOLD the first');
  await staff.hit('s');
  await ready(staff, 'HOLD the second');
  await staff.hit('e');
  await staff.field('Title');
  await staff.page.keyboard.type(' rare');
  await staff.press('Save the edit');
  await ready(staff, 'rare');
  await staff.hit('r');
  await ready(staff, 'HOLD the third');

  await decideOn(site.admin, held[2], 'approve');
  await staff.hit('r');
  await staff.sees('Someone else has already dealt with that one.');
  await staff.follow('Look at them again');
  await ready(staff, 'HOLD the first');
  await staff.hit('x');
  await confirmWithEnter(staff);
  await staff.sees('Queued posts (0)');
  expect(await member.call('GET user/info')).toBeNull();
});

test('an empty queue takes in new items, starts each at its top, and shows an edit made meanwhile', async () => {
  const member = await site.addMember();
  const staff = await visit(moderator, '/review?type=queued_post');
  await staff.sees('Nothing to review');
  const long = (word) => ({ content: `HOLD the ${word}\n\n`.repeat(80) });
  await ask(member, long('first'));
  const second = await ask(member, long('second'));
  await staff.hurries(NEWS_POLL_MS, ready(staff, 'HOLD the first'));

  await staff.page.evaluate(() => {
    scrollTo(0, 1000);
    dispatchEvent(new KeyboardEvent('keydown', { key: 'ф', code: 'KeyA' }));
  });
  await ready(staff, 'HOLD the second');
  await staff.sees('Approved.', '[data-review] [role=status]');
  await eventually(async () => expect(await staff.page.evaluate(() => scrollY)).toBe(0));

  await member.call('PUT question', editOf(second, { content: 'Buy pills.' }));
  await staff.hit('a');
  await staff.sees('That post was edited after you opened it.');
  await staff.hit('Escape');
  await ready(staff, 'Buy pills.');
  await staff.hit('r');
  await staff.sees('Nothing to review');
});

test('a duplicate is flagged with its address, closed with that address, and its author is told', async () => {
  const [asker, flagger] = await addMembers(site, 2);
  const [original, question] = [await ask(site.admin), await ask(asker)];
  const address = `${site.url}/questions/${original.id}`;
  const tab = await visit(flagger, `/questions/${question.id}`);
  await tab.click('main article [aria-haspopup]');
  await tab.choose('Flag', 'menuitem');
  await tab.has('dialog input');
  await tab.press('Send the flag');
  await tab.sees('Please select a reason.');
  await tab.click('dialog [id$="-60"]');
  await tab.page.locator('dialog input:not([type=radio])').fill('https://elsewhere.example/q');
  await tab.press('Send the flag');
  await tab.sees('URL origin does not match the current website.');
  await tab.page.locator('dialog input:not([type=radio])').fill(address);
  await tab.press('Send the flag');
  await tab.sees('Staff will look at it.');
  await tab.hurries(NEWS_POLL_MS, tab.sees('First Flag', 'body'));

  const staff = await review('flagged_post', address);
  await staff.hit('c');
  await staff.has('dialog input:checked');
  await staff.has('dialog input:focus');
  await staff.hit('Enter');
  await staff.sees('Nothing to review');
  await readsInInbox(await visit(asker, '/'), `closed your question ${question.title}`);
});

test('a flagged comment is deleted, a flagged question unlisted, and a mistaken flag dismissed', async () => {
  const [author, flagger] = await addMembers(site, 2);
  const [fine, noisy] = [await ask(author), await ask(author)];
  await comment(author, fine, 'A rude remark.');
  for (const post of [fine, noisy]) await flag(site, flagger, post);
  const tab = await visit(flagger, `/questions/${fine.id}`);
  await tab.press('Flag', '[data-comment]');
  await tab.click('dialog [id$="-58"]');
  await tab.press('Send the flag');
  await tab.sees('Staff will look at it.');

  const staff = await review('flagged_post', 'A rude remark.');
  await staff.hit('d');
  await confirmWithEnter(staff);
  await ready(staff, noisy.title);
  await staff.hit('u');
  await ready(staff, fine.title);
  await staff.hit('a');
  await staff.sees('Nothing to review');
  expect([await reread(author, noisy), await reread(author, fine)]).toMatchObject([
    { show: 2 },
    { show: 1, top_comments: { count: 0 } },
  ]);
  await readsInInbox(await visit(author, '/'), 'deleted your comment');
});

test('an approved suggestion earns its editor reputation and a badge, which is announced once', async () => {
  const question = await ask(site.admin, { title: 'Teh wheel' });
  const editor = await visit(await site.addMember(), `/posts/${question.id}/edit`);
  await editor.fill({ Title: 'The wheel' });
  await editor.press('Save the edit');
  await editor.sees('Your revision will show after review.');
  await (await review('suggested_post_edit', 'Teh')).hit('a');

  await editor.hurries(NEWS_POLL_MS, editor.has('[aria-label="Achievements, 2 new"]'));
  await editor.follow('Editor', '[data-badge-alert]');
  await editor.sees('Earned once', 'main');
  await editor.sees('The wheel', 'main');
  await editor.page.waitForSelector('[data-badge-alert]', { hidden: true });
  await editor.follow('Achievements, 1 new');
  await editor.sees('+2', 'main');
  await editor.follow('Badges', 'nav');
  await editor.sees('Great Question');
});

test('a badge’s alert that fails to come leaves the page alone, and shows once it can', async () => {
  const member = await site.addMember();
  const tab = await visit(member, '/questions/ask');
  await tab.fill({ Title: 'Half a thought' });
  tab.faults.set(/shell\/badge-alert\./, null);
  await member.call('PUT user/info', { display_name: 'Thrower', username: member.username, bio: 'I throw pots.' });
  const tries = () => tab.requests.filter((url) => url.includes('/badge-alert.')).length;
  await tab.hurries(
    RETRY_MS,
    eventually(() => expect(tries()).toBeGreaterThan(1)),
  );
  tab.faults.clear();
  await tab.hurries(RETRY_MS, tab.has('[data-badge-alert]'));
  expect(await tab.valueOf('Title')).toBe('Half a thought');
});

test('a flagged profile is suspended, and its owner’s open tab says so', async () => {
  const [rude, flagger] = await addMembers(site, 2);
  const owner = await visit(rude, '/');
  const tab = await visit(flagger, `/users/${rude.username}`);
  await tab.press('More about this member');
  await tab.choose('Flag this profile', 'menuitem');
  await tab.click('dialog [id$="-58"]');
  await tab.press('Send the flag');
  await tab.sees('Staff will look at it.');

  const staff = await review('flagged_user', rude.username);
  await staff.hit('p');
  await confirmWithEnter(staff);
  await staff.sees('Nothing to review');
  await owner.hurries(NEWS_POLL_MS, owner.arrivesAt('/users/account-suspended'));
});

test('a sign-up waits for staff, and is let in and mailed once approved', async () => {
  const mailbox = await openMailbox(site);
  await site.admin.call('PUT admin/siteinfo/login', { approve_new_members: true, require_email_verification: false });
  const tab = await openTab(site);
  await tab.open('/users/register');
  await tab.fill({
    Name: 'Newcomer',
    Email: 'new@example.org',
    Password: ADMIN.password,
    'Password again': ADMIN.password,
  });
  await tab.press('Sign up', 'main');
  await tab.sees('Staff approve each new member here.');

  await (await review('queued_user', 'new@example.org')).hit('a');
  expect((await mailbox.next('new@example.org')).text).toContain('Your account is approved');
  await tab.hurries(RECHECK_MS, tab.has('header [aria-label=Inbox]'));
  await tab.arrivesAt('/');
});

test('a comment’s notification opens that comment, on an answer that is not on the first page', async () => {
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  const member = await site.addMember();
  const question = await ask(site.admin);
  for (let count = 0; count < 20; count += 1) await answer(site.admin, question);
  const last = await answer(member, question);
  for (let count = 0; count < 4; count += 1) await comment(member, last);
  await comment(site.admin, last, 'The one that was meant.');

  const tab = await visit(member, '/');
  await readsInInbox(tab, 'commented on your answer');
  await tab.follow(question.title);
  await tab.sees('The one that was meant.', '[data-comment][data-linked=true]');
  await eventually(async () => expect(await entries(member)).toMatchObject([{ is_read: true }]));
});

test('the counts are not polled while the tab is hidden', async () => {
  const tab = await visit(await site.addMember(), '/');
  const polls = () => tab.requests.filter((url) => url.endsWith('notification/status')).length;
  const setHidden = (value) =>
    tab.page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await tab.skips(NEWS_POLL_MS);
  expect(polls()).toBeGreaterThan(1);
  await setHidden(true);
  await tab.idles();
  const before = polls();
  for (let round = 0; round < 3; round += 1) await tab.skips(NEWS_POLL_MS);
  expect(polls()).toBe(before);
  await setHidden(false);
  await eventually(() => expect(polls()).toBeGreaterThan(before));
});

test('an admin deactivates a badge, and finds that in the audit log', async () => {
  const tab = await visit(site.admin, '/admin/badges');
  await tab.press('Deactivate: Scholar');
  await tab.sees('Activate', 'table');
  await tab.followUnder('Access', 'Audit log');
  await tab.follow('Settings', 'main');
  await tab.sees('Deactivated a badge', 'table');
  await tab.fill({ 'Done by': moderator.username });
  await tab.sees('No entries match');
});
