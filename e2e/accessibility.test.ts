// What routes.test.ts does not reach: dialogs, posts of every kind, and where the focus and the eye are led.
import { eventually } from '@askloom/sdk/testing';
import { violationsOn } from '#test/accessibility';
import { openTab } from '#test/browser';
import { flag } from '#test/moderation';
import { answer, ask, newSite, OPEN_SITE, untilFound } from '#test/sites';

const CONTENT = [
  'The glaze crawls.',
  '- [x] Bisque\n- [ ] Glaze',
  `\`\`\`js\nconst cone = '${'ten '.repeat(60)}';\n\`\`\``,
  `${'| Temperature '.repeat(14)}|\n${'| - '.repeat(14)}|\n${'| 1280 '.repeat(14)}|`,
  ...Array(30).fill('It is long enough to scroll in the editor.'),
].join('\n\n');

let site, member, question;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  question = await ask(member, { content: CONTENT });
});

const visit = async (person, path, width = 390) => (await openTab(site, { width })).becomes(person, path);

const isInView = ({ page }, selector) =>
  page.$eval(selector, (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });

async function checkDialog(tab, focused) {
  await tab.has(`dialog[open] ${focused}:focus`);
  expect(await violationsOn(tab)).toEqual([]);
  await tab.hit('Escape');
  await tab.page.waitForSelector('dialog[open]', { hidden: true });
}

test('a post with tasks, wide code and a wide table is accessible, and so is a search that finds it', async () => {
  await untilFound(member, 'crawls', question);
  const tab = await openTab(site, { width: 390 });
  for (const path of [`/questions/${question.id}`, '/search?q=crawls+-fast+created:1y..']) {
    await tab.open(path);
    await tab.sees('crawls', 'main');
    expect(await violationsOn(tab)).toEqual([]);
  }
});

test("a post's dialogs are accessible, and open on their first field", async () => {
  const tab = await visit(site.admin, `/questions/${question.id}`);
  for (const [item, focused] of [
    ['Flag', '[type=radio]'],
    ['Close', '[type=radio]'],
    ['Delete', 'button'],
  ]) {
    await tab.press('More actions on the question');
    await tab.choose(item, 'menuitem');
    await checkDialog(tab, focused);
  }
  await tab.press('Invite people to answer');
  await checkDialog(tab, 'input');

  await flag(site, await site.addMember(), question);
  await tab.open('/review');
  await tab.press('Edit');
  await tab.has('dialog[open] .cm-content');
  await tab.has('dialog[open] [data-post-body] table');
  await checkDialog(tab, 'input');
}, 120_000);

test("the console's dialogs are accessible, and open on their first field", async () => {
  const tab = await visit(site.admin, '/admin/users');
  for (const item of ['Edit profile', 'Set password', 'Change role', 'Suspend', 'Delete']) {
    await tab.press(`Actions for ${member.username}`);
    await tab.choose(item, 'menuitem');
    await checkDialog(tab, ':is(input, select)');
  }
  await tab.press('Add users');
  await checkDialog(tab, 'textarea');
}, 120_000);

test('a restricted thread and its dialog for moving are accessible', async () => {
  await site.admin.call('POST admin/space', { name: 'Kiln', slug: 'kiln' });
  const restricted = await ask(site.admin, { space: 'kiln' });
  const tab = await visit(site.admin, `/questions/${restricted.id}`);
  await tab.sees('Only admins can read your answer.');
  expect(await violationsOn(tab)).toEqual([]);
  await tab.press('More actions on the question');
  await tab.choose('Move to another space', 'menuitem');
  await checkDialog(tab, 'select');
});

test('a flag without a reason leads back to the reasons', async () => {
  const tab = await visit(await site.addMember(), `/questions/${question.id}`);
  await tab.press('More actions on the question');
  await tab.choose('Flag', 'menuitem');
  await tab.sees('Spam', 'dialog[open]');
  await tab.press('Send the flag');
  await tab.sees('Please select a reason.');
  await tab.has('[type=radio]:focus');
});

test("a long form's general error comes into view, each time", async () => {
  const tab = await visit(member, '/users/settings/profile');
  await tab.fill({ Location: 'Stoke' });
  const refusal = {
    code: 400,
    reason: 'base.request_format_error',
    msg: 'No.',
    data: [{ error_field: 'other', error_msg: 'Not today.' }],
  };
  await tab.page.setViewport({ width: 390, height: 500 });
  for (let attempt = 0; attempt < 2; attempt += 1) {
    tab.faults.set(/v1\/user\/info$/, { status: 400, contentType: 'application/json', body: JSON.stringify(refusal) });
    await tab.click('main [type=submit]');
    await eventually(async () => expect(await isInView(tab, 'main form [role=alert]')).toBe(true));
  }
});

test('an inbox page past the end leads to the last one', async () => {
  await answer(site.admin, question);
  const tab = await visit(member, '/users/notifications/inbox?page=9');
  await tab.arrivesAt('/users/notifications/inbox');
  await tab.sees(question.title, 'main');
});

test("the console's navigation shows the open page, and only to admins", async () => {
  const admin = await visit(site.admin, '/admin/installed-plugins', 1280);
  await eventually(async () => expect(await isInView(admin, 'nav [aria-current=page]')).toBe(true));

  const outsider = await visit(member, '/admin', 1280);
  await outsider.sees('No access');
  expect(await outsider.text()).not.toContain('Audit log');
});

test("the console's search leads to a setting by keyboard, also one of a plugin that is off", async () => {
  const tab = await visit(site.admin, '/admin', 1280);
  const focused = () => tab.page.evaluate(() => document.activeElement.labels?.[0]?.textContent);
  await tab.fill({ 'Find a setting': 'TIME zon' });
  await tab.sees('Interface', '[data-part=side-nav] li');
  expect(await violationsOn(tab)).toEqual([]);
  await tab.hit('Enter');
  await eventually(async () => expect(await focused()).toBe('Time zone'));
  await tab.sees('Branding', '[data-part=side-nav] details[open]');

  await tab.fill({ 'Find a setting': 'bucket' });
  await tab.sees('S3', '[data-part=side-nav] li');
  await tab.click('[data-part=side-nav] a[href*="setting=Address"]');
  await eventually(async () => expect(await focused()).toBe('Address of the bucket'));

  await tab.fill({ 'Find a setting': 'kiln' });
  await tab.sees('No page or setting has these words.');
});

test('after a week without votes, the page of users lists everyone', async () => {
  const tab = await openTab(site);
  await tab.open('/users');
  expect(await tab.text('main')).toContain(member.username);
  expect(tab.requests.filter((url) => url.includes('/answer/api/'))).toEqual([]);
});
