import { writeFile } from 'node:fs/promises';
import { parseId } from '@askloom/sdk/contract';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { openTab } from '#test/browser';
import { openMailbox } from '#test/mailbox';
import { NEWS_POLL_MS } from '#test/page-timers';
import { answer, ask, DAY, newSite, OPEN_SITE, reread, runSql } from '#test/sites';
import { serve } from '#test/web-server';

let site, admin;

beforeAll(async () => (site = await newSite({ ...OPEN_SITE, basePath: '/qa' })));

const at = async (page) => (admin = await (await openTab(site)).becomes(site.admin, `/admin/${page}`));

async function save() {
  await admin.press('Save');
  await admin.sees('Saved.');
}

async function visit(path, options?) {
  const tab = await openTab(site, options);
  await tab.open(path);
  return tab;
}

const styleOf = (tab, selector, property) =>
  tab.page.$eval(selector, (element, name) => getComputedStyle(element)[name], property);
const prefer = (tab, scheme) => tab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);

test('the dashboard draws thirty days, counts again when asked, and its warnings lead to their remedies', async () => {
  await at('dashboard');
  await admin.sees('100%', '[data-figure=answered]');
  expect(await admin.count('svg[role=img] [data-bar]')).toBe(90);
  await ask(site.admin);
  await admin.press('Count again');
  await admin.sees('67%', '[data-figure=answered]');
  await admin.follow('Change the address');
  await admin.arrivesAt('/admin/general');
});

test('a question is found, closed and reopened, and its answer deleted and recovered', async () => {
  const question = await ask(site.admin, { title: 'Find me' });
  await answer(site.admin, question);
  const change = async (action) => {
    await admin.press('Actions for Find me');
    await admin.choose(action, 'menuitem');
  };
  await at('questions?query=find');
  await change('Close');
  await admin.click('dialog [id$="-64"]');
  await admin.press('Close the question');
  await admin.sees('No questions match');
  await admin.follow('Closed');
  await change('Reopen');
  await admin.sees('No questions match');

  await admin.open('/admin/answers?query=find');
  await change('Delete');
  await admin.press('Delete', 'dialog');
  await admin.sees('No answers match');
  await admin.follow('Deleted');
  await change('Recover');
  await admin.sees('No answers match');
  expect(await reread(site.visitor, question)).toMatchObject({ status: 1, answer_count: 1 });
});

test('a member’s page edits their profile, sets their password, sends a link, suspends for a week and deletes', async () => {
  const mailbox = await openMailbox(site);
  const { id } = await site.visitor.call('POST user/register/email', {
    name: 'Tpyo',
    e_mail: 'typo@example.org',
    pass: ADMIN.password,
  });
  await mailbox.next('typo@example.org');
  const choose = async (name, action) => {
    await admin.press(`Actions for ${name}`);
    await admin.choose(action, 'menuitem');
  };
  await at('users');
  await admin.follow('Tpyo');
  await admin.arrivesAt(`/admin/users/${id}`);
  await admin.sees('Last login');
  await choose('Tpyo', 'Activation link');
  await admin.press('Email a new link');
  await mailbox.next('typo@example.org');

  await choose('Tpyo', 'Edit profile');
  await admin.fill({ 'Display name': 'Typo', Email: 'nonsense' });
  await admin.press('Save');
  await admin.has('dialog [aria-invalid=true]');
  await admin.fill({ Email: 'right@example.org' });
  await admin.press('Save');
  await choose('Typo', 'Set password');
  await admin.fill({ 'New password': 'short' });
  await admin.press('Save');
  await admin.sees('Password must be at 8-32 characters in length.');
  await admin.fill({ 'New password': 'a longer one' });
  await admin.press('Save');
  await eventually(() => site.logIn('right@example.org', 'a longer one'));

  await choose('Typo', 'Suspend');
  await (await admin.page.waitForSelector('dialog select')).select('7');
  await admin.press('Suspend', 'dialog');
  await admin.sees(
    `until ${new Date(Date.now() + 7 * DAY).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' })}`,
  );
  await choose('Typo', 'Delete');
  await admin.press('Delete', 'dialog');
  await admin.sees('Deleted', 'dl');
});

test('a suspension ends on the day that was picked, in a browser in another zone too', async () => {
  const { id, username } = await site.addMember();
  await at(`users/${id}`);
  await admin.page.emulateTimezone('Europe/Berlin');
  await admin.press(`Actions for ${username}`);
  await admin.choose('Suspend', 'menuitem');
  await (await admin.page.waitForSelector('dialog select')).select('-1');
  await (await admin.page.waitForSelector('dialog input[type=date]')).type('01012099');
  await admin.press('Suspend', 'dialog');
  await eventually(async () => expect(await admin.text('dl')).toMatch(/until Jan 1, 2099, 12:00:00.AM UTC/));
  await admin.page.emulateTimezone();
});

test('a long list of users shows its progress', async () => {
  await at('users');
  await admin.press('Add users');
  await admin.fill({
    'One user per line: name, email, password': Array.from(
      { length: 150 },
      (_, n) => `Row ${n}\trow${n}@example.org\tlong enough`,
    ).join('\n'),
  });
  await admin.press('Preview', 'dialog');
  await admin.press('Add users', 'dialog');
  await admin.sees('of 150 prepared');
  await eventually(() => admin.sees('Row 149', 'table'), 90_000);
});

test('a bad line far down a list is selected, and a page past the end leads to the last', async () => {
  await at('users?query=admin&page=9');
  await admin.arrivesAt('/admin/users?query=admin');
  await admin.press('Add users');
  const lines = Array.from({ length: 90 }, (_, n) => `New ${n},new${n}@example.org,${n === 40 ? 'x' : 'long enough'}`);
  await admin.fill({ 'One user per line: name, email, password': lines.join('\n') });
  await admin.press('Preview', 'dialog');
  await admin.sees('Line 41:', 'dialog');
  const [selected, position] = await admin.page.$eval('dialog textarea', (area) => [
    area.value.slice(area.selectionStart, area.selectionEnd),
    (area.scrollTop + area.clientHeight / 2) / area.scrollHeight,
  ]);
  expect([selected, position]).toEqual([lines[40], expect.closeTo(0.45, 1)]);
});

test('the time zone moves dates', async () => {
  const question = await ask(site.admin);
  await runSql(
    site,
    `UPDATE questions SET created_at = ${Date.UTC(2020, 0, 1, 20)} WHERE id = ${parseId(question.id).id}`,
  );
  await (await visit(`/questions/${question.id}`)).sees('Jan 1, 2020');
  await at('interface');
  await (await admin.page.waitForSelector('select[name=time_zone]')).select('Asia/Tokyo');
  await save();
  await (await visit(`/questions/${question.id}`)).sees('Jan 2, 2020');
});

test('a theme applies at once, stays readable in yellow, and the scheme follows the device live unless it is fixed', async () => {
  await at('themes');
  await prefer(admin, 'light');
  await admin.fill({ 'Primary colour': 'FFCC00' });
  await admin.choose('Plain', 'radio');
  await save();
  await eventually(async () =>
    expect(await styleOf(admin, 'main [type=submit]', 'backgroundColor')).toBe('rgb(255, 204, 0)'),
  );
  expect([
    await styleOf(admin, 'main [type=submit]', 'color'),
    await styleOf(admin, 'header', 'backgroundColor'),
  ]).toEqual(['rgb(0, 0, 0)', 'rgb(245, 246, 248)']);

  const ground = () => styleOf(admin, 'body', 'backgroundColor');
  await prefer(admin, 'dark');
  expect(await ground()).toBe('rgb(20, 23, 28)');
  await admin.choose('Light', 'radio');
  await save();
  await eventually(async () => expect(await ground()).toBe('rgb(255, 255, 255)'));
});

test('an uploaded logo replaces the name, and a phone gets its own', async () => {
  await at('branding');
  for (const [name, width] of [
    ['logo', 160],
    ['mobile_logo', 40],
  ]) {
    const file = `${site.dataDir}/${name}.png`;
    await writeFile(
      file,
      await sharp({ create: { width, height: 40, channels: 3, background: 'red' } })
        .png()
        .toBuffer(),
    );
    await (await admin.page.waitForSelector(`[data-image=${name}] input`)).uploadFile(file);
    await admin.has(`[data-image=${name}] img`);
  }
  await save();
  for (const [width, expected] of [
    [1280, 160],
    [390, 40],
  ]) {
    const tab = await visit('/', { width });
    expect(await tab.page.$eval('header img', (image) => [image.naturalWidth, image.alt])).toEqual([
      expected,
      'Test site',
    ]);
  }
});

test('the terms are linked from every page, and a policy that is an address leads there', async () => {
  await at('legal');
  await admin.fill({ 'Terms of service': 'Be **kind**.', 'Privacy policy': `${site.url}/tags` });
  await save();
  const tab = await visit('/');
  await tab.follow('Terms of service');
  await tab.sees('Be kind.', 'main');
  await tab.follow('Privacy policy');
  await tab.arrivesAt('/tags');
});

test('maintenance closes an open tab and opens it again, and an admin logs in meanwhile', async () => {
  const member = await (await openTab(site)).becomes(await site.addMember());
  await site.run('maintenance', 'on');
  await member.hurries(NEWS_POLL_MS, member.sees('We are under maintenance'));

  admin = await visit('/questions');
  await admin.follow('Log in', 'header');
  await admin.submitLogin(ADMIN.email);
  await admin.sees('Find me', 'main');
  await admin.follow('Switch it off');
  await admin.choose('Close the site for maintenance', 'checkbox');
  await save();
  await member.hurries(NEWS_POLL_MS, member.sees('Find me', 'main'));
});

test('the admin’s own code runs on the site, and a broken one is undone from the console', async () => {
  const outside = await serve({
    '/a.js': (_, response) =>
      response.writeHead(200, { 'Content-Type': 'text/javascript' }).end('window.ran.push("outside")'),
  });
  await at('css-html');
  admin.neighbours.push(outside.url);
  await admin.fill({
    CSS: 'h1 { color: rgb(1, 2, 3) }',
    Head: `<script>window.ran = ['head']</script><script src="${outside.url}/a.js"></script>`,
    Header: `<button id="own" style="margin: 7px" onclick="ran.push('click')">Own header</button>
      <button onclick=ran.push(1)>Bare</button>`,
    Footer: `<!-- a <script> --><SCRIPT>const tag = "<style>"; ran.push('footer')</SCRIPT>`,
    Sidebar: `<div>Own sidebar<script>const place = 'sidebar'; ran.push(place)</script>`,
  });
  await save();
  await admin.follow('Back to site');
  await admin.sees('Own sidebar');
  await admin.press('Own header');
  await admin.press('Bare');
  await admin.follow('Tags', 'nav');
  await admin.sees('Tags', 'h1');
  await admin.follow('Questions', 'nav');
  await admin.sees('Own sidebar');
  expect(await admin.page.evaluate('ran')).toEqual(['head', 'outside', 'footer', 'sidebar', 'click', 1]);
  expect([await styleOf(admin, 'h1', 'color'), await styleOf(admin, '#own', 'margin')]).toEqual([
    'rgb(1, 2, 3)',
    '7px',
  ]);

  await site.admin.call('PUT admin/siteinfo/custom-css-html', {
    custom_css: 'body { display: none }',
    custom_head: '<script>while (true);</script><!--',
  });
  admin = await visit('/admin/css-html');
  await admin.submitLogin(ADMIN.email);
  await admin.fill({ CSS: '', Head: '', Footer: '', Sidebar: '' });
  await save();
  await (await visit('/')).sees('Own header');
});

test('a reserved tag cannot be recommended', async () => {
  await ask(site.admin);
  await site.admin.call('PUT admin/siteinfo/write', { reserved_tags: [{ slug_name: 'support' }] });
  await at('write');
  await admin.fill({ 'Recommended tags': 'support' });
  await admin.hit('Enter');
  await admin.press('Save');
  await admin.sees('“support” is reserved, so it cannot be recommended.');
  await site.admin.call('PUT admin/siteinfo/write', { reserved_tags: [] });
});
