import { writeFile } from 'node:fs/promises';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { openTab } from '#test/browser';
import { openMailbox } from '#test/mailbox';
import { answer, ask, newSite } from '#test/sites';

let site, mailbox;

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  mailbox = await openMailbox(site);
});

async function asNewMember(path) {
  const member = await site.addMember();
  return { member, tab: await (await openTab(site)).becomes(member, path) };
}

async function signUp(name, email) {
  const tab = await openTab(site);
  await tab.open('/users/register');
  await tab.fill({ Name: name, Email: email, Password: ADMIN.password, 'Password again': ADMIN.password });
  await tab.press('Sign up', 'main');
  await tab.sees('Check your email');
  return tab;
}

test('a new member has the activation link sent again, and only the newer one works', async () => {
  const tab = await signUp('Potter', 'potter@example.org');
  const first = await mailbox.nextLink('potter@example.org');
  await tab.press('Send the link again');
  const second = await mailbox.nextLink('potter@example.org');

  await tab.open(first.href);
  await tab.sees('Activation failed');
  await tab.open(second.href);
  await tab.sees('Your account is active');
});

test('a mistyped address is corrected from the inactive page, through the mailed link', async () => {
  const tab = await signUp('Hasty', 'hasty@exmaple.org');
  await tab.follow('That is not my address');
  await tab.fill({ 'New email address': 'hasty@example.org' });
  await tab.press('Send the link');
  await tab.open((await mailbox.nextLink('hasty@example.org')).href);
  await tab.sees('Your address is now hasty@example.org.');
  await tab.follow('Ask');
  await tab.sees('A good question');
});

test('a member changes their password and their address; the link works once, in any browser', async () => {
  const { member, tab } = await asNewMember('/users/settings/account');
  await tab.fill({
    'Present password': 'wrong one',
    'New password': 'a better one',
    'New password again': 'a better one',
  });
  await tab.press('Save the password');
  await tab.sees('This is not your present password.');
  await tab.fill({ 'Present password': ADMIN.password });
  await tab.press('Save the password');
  await tab.sees('Your password is changed');

  await tab.fill({ 'New email address': 'moved@example.org', 'Your password': 'a better one' });
  await tab.press('Send the link');
  await tab.sees('A link is on its way to moved@example.org.');
  const { href } = await mailbox.nextLink('moved@example.org');
  const phone = await openTab(site, { width: 360 });
  await phone.open(href);
  await phone.press('Use this address');
  await phone.sees('Your address is now moved@example.org.');
  await phone.open(href);
  await phone.sees('The link you used no longer works.');
  expect((await site.logIn('moved@example.org', 'a better one')).id).toBe(member.id);
});

test('a profile with an uploaded avatar shows on the member’s page, and the admin can lock its fields', async () => {
  const file = `${site.dataDir}/face.png`;
  await writeFile(
    file,
    await sharp({ create: { width: 400, height: 300, channels: 3, background: 'teal' } })
      .png()
      .toBuffer(),
  );
  const { tab } = await asNewMember('/users/settings');
  await tab.fill({
    'Display name': 'Łucja',
    Username: 'admin',
    'About you': 'I *throw* pots.',
    Website: 'example.org',
    Location: 'Kraków',
  });
  await tab.choose('A picture of your own', 'radio');
  await (await tab.page.$('input[type=file]')).uploadFile(file);
  await tab.has('main img');
  await tab.press('Save');
  await tab.sees('This name is reserved');
  await tab.fill({ Username: 'lucja' });
  await tab.press('Save');
  await tab.has('header img');

  await tab.open('/users/lucja');
  for (const text of ['Łucja', 'Kraków', 'example.org', 'I throw pots.']) await tab.sees(text, 'main');
  await eventually(async () =>
    expect(await tab.page.$eval('main img', (image) => [image.naturalWidth, image.naturalHeight])).toEqual([256, 256]),
  );

  const admin = await (await openTab(site)).becomes(site.admin, '/admin/settings-users');
  await admin.choose('Their username', 'checkbox');
  await admin.press('Save');
  await admin.sees('Saved');
  await tab.open('/users/settings/profile');
  await tab.sees('The admin does not let members change this.');
});

test('a colour scheme holds at once and after a reload', async () => {
  const { tab } = await asNewMember('/users/settings/interface');
  const isDark = () =>
    eventually(async () =>
      expect(await tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(20, 23, 28)'),
    );
  await tab.choose('Dark', 'radio');
  await tab.press('Save');
  await isDark();
  await tab.open('/');
  await isDark();
});

test('an admin changes a rate limit', async () => {
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/limits');
  await tab.fill({ 'Posts per member': '7' });
  await tab.press('Save');
  await eventually(async () => expect((await site.admin.call('GET admin/setting/limits')).posts).toBe(7));
});

test('the link in a notification unsubscribes without a login, on a private site too, and the settings show it', async () => {
  const { member, tab } = await asNewMember('/');
  await answer(site.admin, await ask(member));
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  const visitor = await openTab(site);
  await visitor.open((await mailbox.nextLink(member.email)).href);
  await visitor.sees('all email about those stops');
  await visitor.press('Stop email like this');
  await visitor.sees('You will get no more email of this kind.');
  await visitor.open('/users/login');
  await visitor.sees('This site is private.');

  await tab.open('/users/settings/notify');
  expect(await (await tab.field('Email me about my posts')).evaluate((box) => box.checked)).toBe(false);
  await tab.choose('Email me about my posts', 'checkbox');
  await tab.choose('A weekly digest, on Monday morning', 'radio');
  await tab.press('Save');
  await eventually(async () =>
    expect([
      await member.call('GET user/notification/config'),
      await member.call('GET user/notification/digest'),
    ]).toMatchObject([
      { inbox: { enable: true }, all_new_question_for_following_tags: { enable: true } },
      { frequency: 'weekly' },
    ]),
  );
});
