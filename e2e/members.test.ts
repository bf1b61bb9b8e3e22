import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { openMailbox } from '#test/mailbox';
import { RETRY_MS } from '#test/page-timers';
import { ask, newSite } from '#test/sites';

let site, path;

beforeAll(async () => {
  site = await newSite();
  const question = await ask(site.admin);
  path = `/questions/${question.id}/${question.url_title}`;
});

const asNewMember = async (address) => {
  const member = await site.addMember();
  return { member, tab: await (await openTab(site)).becomes(member, address) };
};

test('a visitor who votes logs in without leaving the page; a vote without the reputation rolls back', async () => {
  const member = await site.addMember();
  const tab = await openTab(site);
  await tab.open(path);
  await tab.press('Vote up');
  await tab.fill({ Email: member.email, Password: 'wrong password' });
  await tab.press('Log in', 'dialog');
  await tab.sees('do not match');
  await tab.fill({ Password: ADMIN.password });
  await tab.press('Log in', 'dialog');
  await eventually(async () => expect([await tab.count('dialog'), tab.path]).toEqual([0, path]));

  await tab.press('Vote up');
  await tab.sees('You need 8 reputation to vote a question up.');
  await eventually(async () => expect(await tab.text('output')).toBe('0'));
});

test('a dialog whose script fails to come leaves the page alone, and opens once it can', async () => {
  const tab = await openTab(site);
  await tab.open(path);
  await tab.idles();
  tab.faults.set(/\.js$/, null);
  tab.requests.length = 0;
  await tab.press('Vote up');
  const isRepeated = (url, index) => url.endsWith('.js') && tab.requests.indexOf(url) < index;
  await tab.skips(RETRY_MS);
  expect(tab.requests.filter(isRepeated)).not.toEqual([]);
  expect([await tab.count('[data-post-body]'), await tab.count('dialog')]).toEqual([1, 0]);
  tab.faults.clear();
  await tab.hurries(RETRY_MS, tab.has('dialog [type=password]'));
});

test('typed text survives a failed call, a reload and an expired login', async () => {
  const { member, tab } = await asNewMember('/questions/ask');
  await tab.sees('You need 750 reputation to create a tag.');
  await tab.fill({ Title: 'Kept safe', Details: 'Hard *work*', Tags: 'support,' });
  await tab.sees('work', 'main em');

  tab.faults.set(/v1\/question$/, null);
  await tab.press('Post your question');
  await tab.sees('The site did not answer');
  tab.faults.clear();
  await tab.open('/questions/ask');
  expect(await tab.valueOf('Details')).toBe('Hard *work*');

  await member.call('GET user/logout');
  await tab.press('Post your question');
  await tab.arrivesAt('/users/login');
  await tab.submitLogin(member.email);
  await tab.press('Post your question');
  await tab.sees('Kept safe', 'h1');

  await tab.follow('Ask');
  expect(await tab.valueOf('Title')).toBe('');
});

test('a member is kept out of the admin console, is shown a suspension, and can log out', async () => {
  const { member, tab } = await asNewMember('/admin/users');
  await tab.sees("You don't have permission");

  await tab.open(path);
  await tab.stopsPolling();
  await site.admin.call('PUT admin/user/status', { user_id: member.id, status: 'suspended' });
  await tab.press('Follow');
  await tab.arrivesAt('/users/account-suspended');

  await tab.click('header [aria-haspopup]');
  await tab.choose('Log out', 'menuitem');
  await tab.sees('Sign up', 'header');
  expect(await member.call('GET user/info')).toBeNull();
});

test('a forgotten password is replaced through the mailed link, which then stops working', async () => {
  const mailbox = await openMailbox(site);
  const member = await site.addMember();
  const tab = await openTab(site);
  await tab.open('/users/login');
  await tab.follow('Forgot your password?');
  await tab.sees('Recover your account');
  await tab.fill({ Email: member.email });
  await tab.press('Send the link');
  const { href } = await mailbox.nextLink(member.email);

  const late = await openTab(site);
  for (const browser of [late, tab]) {
    await browser.open(href);
    await browser.fill({ 'New password': 'a better one', 'New password again': 'a bitter one' });
    await browser.press('Save the password');
    await browser.sees('do not match');
    await browser.fill({ 'New password again': 'a better one' });
  }
  await tab.press('Save the password');
  await tab.sees('Your password has been changed. Your logins have ended, and any API tokens are removed.');
  await late.press('Save the password');
  await late.sees('The link you used no longer works.');
  expect((await site.logIn(member.email, 'a better one')).id).toBe(member.id);
});

test('a list that needs a login survives a reload, and sends a visitor to log in', async () => {
  const { tab } = await asNewMember('/questions?order=recommend');
  await tab.sees('Nothing to recommend yet');
  const visitor = await openTab(site);
  await visitor.open('/questions?order=recommend');
  await visitor.arrivesAt('/users/login');
});

test('a login that cannot be checked is kept, and tried again', async () => {
  const { tab } = await asNewMember('/');
  // With the cookie, the page itself would say who is there.
  await tab.page.deleteCookie({ name: 'visit' });
  tab.faults.set(/user\/info/, { status: 500 });
  await tab.open('/questions/ask');
  await tab.sees('Something went wrong');
  await tab.idles();
  tab.faults.clear();
  await tab.press('Try again');
  await tab.sees('A good question');
});

test('a dead activation link leads an inactive member to the failed page', async () => {
  const member = await site.addMember();
  await site.admin.call('PUT admin/user/status', { user_id: member.id, status: 'inactive' });
  const tab = await (await openTab(site)).becomes(member);
  await tab.open('/users/account-activation?code=dead');
  await tab.arrivesAt('/users/account-activation/failed');
});

test('a private site sends a visitor to the login, and then to the page they asked for', async () => {
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  const tab = await openTab(site);
  await tab.open(path);
  await tab.arrivesAt('/users/login');
  await tab.submitLogin((await site.addMember()).email);
  await tab.sees('The body of question');

  await tab.open(path);
  await tab.sees('The body of question');
});
