// What a new site's owner, and then its first visitors and members, meet.
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { openMailbox } from '#test/mailbox';
import { answer, ask, comment, newSite, setThresholds } from '#test/sites';

const NEWS_POLL_MS = 3000;

let site, mailbox;
beforeAll(async () => {
  site = await newSite();
  mailbox = await openMailbox(site);
});

const visit = async (member, path, options?) => (await openTab(site, options)).becomes(member, path);
const setLogin = (settings) => site.admin.call('PUT admin/siteinfo/login', settings);
const boxOf = (tab, selector) => tab.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

test('the wizard asks who may join a private site, and takes any script for the admin’s name', async () => {
  const fresh = await newSite({ install: false });
  await fresh.visitor.call('POST installation/init', fresh.database.input);
  const tab = await openTab(fresh);
  await tab.open('/install');
  await tab.press('Next');
  await tab.fill({
    'Site name': 'Ours',
    'Contact email': ADMIN.email,
    Name: 'Zoë Müller',
    Email: ADMIN.email,
    Password: ADMIN.password,
  });
  await tab.choose('Make the site private', 'checkbox');
  await tab.press('Install');
  await tab.sees('Choose who may join.');
  await tab.choose('People whom staff approve', 'radio');
  await tab.press('Install');
  await tab.sees('Open the site');

  expect((await fresh.visitor.call('GET siteinfo')).login).toMatchObject({
    login_required: true,
    approve_new_members: true,
    allow_any_script_names: false,
  });
  expect(await (await fresh.logIn(ADMIN.email)).call('GET user/info')).toMatchObject({ username: 'zoe-muller' });
});

test('the first steps tell the owner what new members cannot do, and lead to an introduction', async () => {
  const tab = await visit(site.admin, '/admin');
  await tab.sees('until they have 750 reputation', '[data-first-steps]');
  await tab.sees('Voting up needs 8 reputation', '[data-first-steps]');
  await tab.follow('Introduce the site');
  await tab.fill({ Introduction: 'Ask us about **kilns**.' });
  await tab.press('Save');
  await tab.sees('Saved');
  await tab.follow('Dashboard');
  await tab.has('[data-first-steps] li:first-child[data-done=true]');
  await tab.press('Hide this list');
  await eventually(async () => expect(await tab.count('[data-first-steps]')).toBe(0));
  await tab.open('/');
  await tab.sees('kilns', '[data-introduction] strong');
});

test('Custom shows the level that was saved last, even without a reload', async () => {
  const tab = await visit(site.admin, '/admin/privileges');
  const { options } = await site.admin.call('GET admin/setting/privileges');
  const { label } = options[2].privileges.find(({ key }) => key === 'rank.question.edit');
  await tab.choose(options[2].level_desc, 'radio');
  await tab.press('Save');
  await tab.sees('Saved');
  await tab.idles();
  await tab.choose(options[3].level_desc, 'radio');
  expect(await tab.valueOf(label)).toBe('200');

  await setThresholds(site);
  await tab.open('/admin');
  await tab.sees('let every member edit anyone’s posts');
});

test('making the site private asks who may join, and the dashboard warns while anyone can', async () => {
  const tab = await visit(site.admin, '/admin/login');
  await tab.choose('Make the site private', 'checkbox');
  await tab.press('Save');
  await tab.sees('Choose who may join.');
  await tab.choose('People with an address at our domains', 'radio');
  await tab.fill({ 'Our domains': '@Corp.example' });
  await tab.press('Save');
  await eventually(async () => expect(await tab.valueOf('Allowed email domains')).toBe('corp.example'));
  await tab.follow('Dashboard');
  await tab.sees('does not start with https');
  await tab.idles();
  expect(await tab.text()).not.toContain('any stranger');

  await setLogin({ allow_email_domains: [] });
  await tab.open('/admin');
  await tab.sees('any stranger can sign up');
  await setLogin({ login_required: false });
});

test('someone who opens their activation link in another browser chooses a password there', async () => {
  const laptop = await openTab(site);
  await laptop.open('/users/register');
  await laptop.fill({
    Name: 'Roamer',
    Email: 'roamer@example.org',
    Password: ADMIN.password,
    'Password again': 'other',
  });
  await laptop.press('Sign up', 'main');
  await laptop.sees('The two passwords do not match.');
  await laptop.fill({ 'Password again': ADMIN.password });
  await laptop.press('Sign up', 'main');
  await laptop.sees('Check your email');

  const phone = await openTab(site, { width: 390 });
  await phone.open((await mailbox.nextLink('roamer@example.org')).href);
  await phone.fill({ 'New password': 'on the phone', 'New password again': 'on the phone' });
  await phone.press('Save the password');
  await phone.sees('Your password is changed');
  await site.visitor.call('POST user/login/email', { e_mail: 'roamer@example.org', pass: 'on the phone' });
});

test('a visitor is told at once of a dead link, and gets neither the suspended nor the failed page', async () => {
  const tab = await openTab(site);
  for (const page of ['password-reset', 'account-activation']) {
    await tab.open(`/users/${page}?code=dead`);
    await tab.sees('The link you used no longer works.');
    expect(await tab.count('main input')).toBe(0);
  }
  await tab.open('/users/account-suspended');
  await tab.arrivesAt('/');
  await tab.open('/users/account-activation/failed');
  await tab.arrivesAt('/users/login');
});

test('Ask leads a visitor through the login to the form, and the login page then leads home', async () => {
  const member = await site.addMember();
  const tab = await openTab(site);
  await tab.open('/tags');
  await tab.follow('Ask', 'header');
  await tab.arrivesAt('/users/login');
  await tab.submitLogin(member.email);
  await tab.arrivesAt('/questions/ask');

  await tab.open('/admin');
  await tab.sees('No access');
  await tab.open('/users/login');
  await tab.arrivesAt('/');
});

test('an open tab notices that its login has ended elsewhere, and stops polling', async () => {
  const member = await site.addMember();
  const tab = await visit(member, '/tags');
  await member.call('GET user/logout');
  await tab.hurries(NEWS_POLL_MS, tab.sees('Your login has ended.'));
  await tab.sees('Log in', 'header');
  await tab.idles();
  tab.requests.length = 0;
  await tab.skips(NEWS_POLL_MS);
  expect(tab.requests).toEqual([]);
});

test('a link that logs another account in ends the token that the browser had', async () => {
  const member = await site.addMember();
  const tab = await visit(member, '/');
  await site.visitor.call('POST user/register/email', {
    name: 'Twin',
    e_mail: 'twin@example.org',
    pass: ADMIN.password,
  });
  await tab.open((await mailbox.nextLink('twin@example.org')).href);
  await tab.sees('Your account is active');
  expect(await member.call('GET user/info')).toBeNull();
});

test('a link to a new address asks first when nobody is logged in', async () => {
  const member = await site.addMember();
  await member.call('POST user/email/change/code', { e_mail: 'other@example.org', pass: ADMIN.password });
  const tab = await openTab(site);
  await tab.open((await mailbox.nextLink('other@example.org')).href);
  await tab.sees('only if you asked for this');
  expect((await member.call('GET user/info')).e_mail).toBe(member.email);
  await tab.press('Use this address');
  await tab.sees('Your address is now other@example.org.');
});

test('Back returns from a heading that a link in the post jumped to', async () => {
  const filler = 'A paragraph.\n\n'.repeat(60);
  const question = await ask(site.admin, { content: `[Jump](#setup)\n\n${filler}## Setup\n\n${filler}` });
  const tab = await openTab(site);
  await tab.open(`/questions/${question.id}`);
  const scrolled = () => tab.page.evaluate(() => scrollY);
  await tab.follow('Jump');
  await eventually(async () => expect(await scrolled()).toBeGreaterThan(1000));
  await tab.idles();
  await tab.page.evaluate(() => history.back());
  await eventually(async () => expect(await scrolled()).toBe(0));
});

test('the maintenance page has a way to the login', async () => {
  await site.admin.call('PUT admin/setting/maintenance', { enabled: true });
  const tab = await openTab(site);
  await tab.open('/');
  await tab.follow('Log in as an admin');
  await tab.submitLogin(ADMIN.email);
  await tab.has('[data-introduction]');
  await site.admin.call('PUT admin/setting/maintenance', { enabled: false });
});

test('the compact list is less than half as tall, and stays chosen', async () => {
  const tab = await openTab(site);
  await tab.open('/questions');
  const { height: full } = await boxOf(tab, 'main article');
  await tab.press('Compact');
  await tab.open('/questions');
  await tab.has('main [aria-pressed=true]');
  expect((await boxOf(tab, 'main article')).height).toBeLessThan(full / 2);
});

test('votes stand beside the top of a long post, and its later comments can be read without scripts', async () => {
  const member = await site.addMember();
  const question = await ask(member, { content: 'A paragraph.\n\n'.repeat(60) });
  const post = await answer(site.admin, question);
  for (const n of [1, 2, 3, 4, 5]) await comment(member, post, `Remark number ${n}`);
  const tab = await openTab(site);
  await tab.open(`/questions/${question.id}`);
  const [votes, text] = [await boxOf(tab, 'article [role=group]'), await boxOf(tab, 'article [data-post-body]')];
  expect([votes.top, votes.right <= text.left]).toEqual([text.top, true]);

  const html = await (await fetch(tab.page.url())).text();
  expect(html).not.toContain('Remark number 5');
  const [, link] = /<noscript><a [^>]*href="([^"]+)"[^>]*>Show 2 more comments/.exec(html);
  const address = site.url + link.replaceAll('&amp;', '&');
  expect(await (await fetch(address)).text()).toContain('<p>Remark number 5</p>');
  await tab.open(address);
  await tab.sees('Remark number 5');
});

test('on a phone a badge is announced once, above the page, and a tag of 35 characters fits', async () => {
  const tag = 'w'.repeat(35);
  await ask(site.admin, { tags: [tag] });
  const member = await site.addMember();
  const tab = await visit(member, '/questions/ask', { width: 390 });
  await member.call('PUT user/info', { display_name: 'Thrower', username: member.username, bio: 'I throw pots.' });
  await tab.hurries(NEWS_POLL_MS, tab.has('[data-badge-alert]'));
  expect((await boxOf(tab, '[data-badge-alert]')).bottom).toBeLessThanOrEqual((await boxOf(tab, 'main')).top);

  for (const path of [
    `/tags/${tag}`,
    `/tags/${tag}/info`,
    '/tags',
    `/search?q=[${tag}]`,
    `/questions/ask?tags=${tag}`,
  ]) {
    await tab.open(path);
    await tab.idles();
    const width = await tab.page.evaluate(() => document.documentElement.scrollWidth);
    expect([path, width, await tab.count('[data-badge-alert]')]).toEqual([path, 390, 0]);
  }
  expect((await member.call('GET notification/status')).badge_award).toBeNull();
});

test('a new tag’s slug follows its name until it is changed', async () => {
  const tab = await visit(site.admin, '/tags/create');
  await tab.fill({ 'Display name': 'CI / CD' });
  expect(await tab.valueOf('URL slug')).toBe('ci-cd');
  await tab.fill({ 'URL slug': 'pipelines', 'Display name': 'CI and CD' });
  expect(await tab.valueOf('URL slug')).toBe('pipelines');
});
